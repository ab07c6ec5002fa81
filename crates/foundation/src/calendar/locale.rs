//! `NSLocale`, which is only a name. Every locale formats as American English does.

use crate::prelude::*;

class!(pub NSLocale: NSObject, state = Identifier, protocols = [COPYING]);

#[derive(Default)]
pub struct Identifier(Once<String>);

impl State for Identifier {}

methods!(
    impl Class<NSLocale> {
        fn localeWithLocaleIdentifier(&self, identifier: &NSString) -> Owned<NSLocale> {
            self.allocate().initWithLocaleIdentifier(identifier)
        }

        fn currentLocale(&self) -> Owned<NSLocale> {
            self.localeWithLocaleIdentifier(ns!("en_US"))
        }
    }
);

methods!(
    impl NSLocale {
        fn initWithLocaleIdentifier(&self, identifier: &NSString) -> &Self {
            let identifier = identifier.to_string();
            self.state().0.get_or_init(|| identifier);
            self
        }

        fn localeIdentifier(&self) -> Owned<NSString> {
            NSString::from_utf8(self.state().0.get().map_or("", String::as_str))
        }

        fn isEqual(&self, other: Option<&Object>) -> bool {
            other.and_then(Object::downcast::<Self>).is_some_and(|other| other.state().0.get() == self.state().0.get())
        }

        fn hash(&self) -> usize {
            self.localeIdentifier().hash()
        }

        fn copyWithZone(&self, _zone: Zone) -> &Self {
            self
        }
    }
);
