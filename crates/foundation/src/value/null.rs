//! `NSNull`, which has one instance.

use crate::prelude::*;

class!(pub NSNull: NSObject, protocols = [COPYING]);

impl NSNull {
    pub fn shared() -> &'static Self {
        static SHARED: Lazy<Owned<NSNull>> = Lazy::new(|| NSNull::create(()));
        &SHARED
    }
}

methods!(
    impl Class<NSNull> {
        fn null(&self) -> &NSNull {
            NSNull::shared()
        }

        fn allocWithZone(&self, _zone: Zone) -> &NSNull {
            NSNull::shared()
        }
    }
);

methods!(
    impl NSNull {
        fn copyWithZone(&self, _zone: Zone) -> &Self {
            self
        }

        fn description(&self) -> &NSString {
            ns!("<null>")
        }
    }
);
