//! `NSNull`, which has one instance.

use crate::prelude::*;
use std::sync::LazyLock;

class!(pub NSNull: NSObject, protocols = [COPYING]);

impl NSNull {
    pub fn shared() -> &'static Self {
        static SHARED: LazyLock<Owned<NSNull>> = LazyLock::new(|| NSNull::create(()));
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
