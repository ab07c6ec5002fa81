//! `NSUUID`.

use crate::prelude::*;
use std::io::Error;
use uuid::fmt::Hyphenated;
use uuid::{Builder, Uuid};

class!(pub NSUUID: NSObject, state = Identifier, protocols = [COPYING]);

/// One that no initialiser sets is random.
#[derive(Default)]
pub struct Identifier(Once<Uuid>);

impl State for Identifier {}

fn random() -> Uuid {
    let mut bytes = [0u8; 16];
    // SAFETY: the buffer has that length.
    if unsafe { libc::getentropy(bytes.as_mut_ptr().cast(), bytes.len()) } != 0 {
        raise!(NSGenericException, "no random bytes for an NSUUID: {}", Error::last_os_error());
    }
    Builder::from_random_bytes(bytes).into_uuid()
}

impl NSUUID {
    fn value(&self) -> &Uuid {
        self.state().0.get_or_init(random)
    }

    fn holding(&self, value: Uuid) -> &Self {
        self.state().0.get_or_init(|| value);
        self
    }
}

methods!(
    impl Class<NSUUID> {
        fn UUID(&self) -> Owned<NSUUID> {
            self.allocate().init()
}
    }
);

methods!(
    impl NSUUID {
        fn init(&self) -> &Self {
self.holding(random())
}

fn initWithUUIDString(&self, text: Option<&NSString>) -> Option<&Self> {
            Some(self.holding(text?.to_string().parse::<Hyphenated>().ok()?.into_uuid()))
        }

        fn initWithUUIDBytes(&self, bytes: *const u8) -> Option<&Self> {
            // SAFETY: the caller passes 16 bytes.
            Some(self.holding(Uuid::from_slice(unsafe { c_array(bytes, 16) }).ok()?))
        }

        fn getUUIDBytes(&self, buffer: *mut u8) {
            // SAFETY: the caller's buffer has room for 16 bytes.
            unsafe { fill(buffer, self.value().as_bytes()) }
        }

        fn UUIDString(&self) -> Owned<NSString> {
            NSString::from_utf8(self.value().hyphenated().encode_upper(&mut Uuid::encode_buffer()))
        }

        fn description(&self) -> Owned<NSString> {
            self.UUIDString()
        }

        fn isEqual(&self, other: Option<&Object>) -> bool {
            other.and_then(Object::downcast::<Self>).is_some_and(|other| other.value() == self.value())
        }

        fn hash(&self) -> usize {
            let (high, low) = self.value().as_u64_pair();
            (high ^ low) as usize
        }

        fn copyWithZone(&self, _zone: Zone) -> &Self {
            self
        }
    }
);
