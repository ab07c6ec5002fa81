//! `NSNotification` and its centre.

mod center;
mod registry;

use crate::prelude::*;
pub use center::NSNotificationCenter;
use std::sync::OnceLock;

class!(pub NSNotification: NSObject, state = Notification, protocols = [COPYING]);

#[derive(Default)]
pub struct Notification(OnceLock<Contents>);

struct Contents {
    name: Owned<NSString>,
    object: Option<Owned>,
    user_info: Option<Owned>,
}

impl Contents {
    fn new(name: &NSString, object: Option<&Object>, user_info: Option<&Object>) -> Self {
        Self { name: name.frozen(), object: object.map(Object::owned), user_info: user_info.map(Object::owned) }
    }
}

impl State for Notification {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        if let Some(contents) = self.0.get() {
            visit(c"name", &contents.name);
            contents.object.iter().for_each(|object| visit(c"object", object));
            contents.user_info.iter().for_each(|user_info| visit(c"userInfo", user_info));
        }
    }
}

impl NSNotification {
    fn of(name: &NSString, object: Option<&Object>, user_info: Option<&Object>) -> Owned<Self> {
        Self::create(Notification(Contents::new(name, object, user_info).into()))
    }
}

methods!(
    impl Class<NSNotification> {
        fn notificationWithName_object(&self, name: &NSString, object: Option<&Object>) -> Owned<NSNotification> {
            self.notificationWithName_object_userInfo(name, object, None)
        }

        fn notificationWithName_object_userInfo(
            &self,
            name: &NSString,
            object: Option<&Object>,
            user_info: Option<&Object>,
        ) -> Owned<NSNotification> {
            self.allocate().initWithName_object_userInfo(name, object, user_info)
        }
    }
);

methods!(
    impl NSNotification {
        fn initWithName_object_userInfo(
            &self,
            name: &NSString,
            object: Option<&Object>,
            user_info: Option<&Object>,
        ) -> &Self {
            let _ = self.state().0.set(Contents::new(name, object, user_info));
            self
        }

        fn name(&self) -> Option<&NSString> {
            Some(&self.state().0.get()?.name)
        }

        fn object(&self) -> Option<&Object> {
            self.state().0.get()?.object.as_deref()
        }

        fn userInfo(&self) -> Option<&Object> {
            self.state().0.get()?.user_info.as_deref()
        }

        fn copyWithZone(&self, _zone: Zone) -> &Self {
            self
        }

        fn hash(&self) -> usize {
            self.name().map_or(0, |name| name.hash())
        }

        fn isEqual(&self, other: Option<&Object>) -> bool {
            let Some(other) = other.and_then(Object::downcast::<Self>) else { return false };
            let equal = |a: Option<Owned>, b: Option<Owned>| a.map_or(b.is_none(), |a| b.is_some_and(|b| a.equals(&b)));
            equal(self.name().map(Owned::upcast), other.name().map(Owned::upcast))
                && self.object().map(|object| object.address()) == other.object().map(|object| object.address())
                && equal(self.userInfo(), other.userInfo())
        }

        fn description(&self) -> Owned<NSString> {
            let fields =
                [("name", self.name().map(Owned::upcast)), ("object", self.object()), ("userInfo", self.userInfo())];
            let fields = fields.into_iter().filter_map(|(label, value)| Some(format!("{label} = {}", value?)));
            NSString::from_utf8(&format!("{} {self:p} {{{}}}", self.class(), fields.collect::<Vec<_>>().join("; ")))
        }
    }
);
