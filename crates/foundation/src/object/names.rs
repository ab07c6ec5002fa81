//! Classes, selectors and protocols by name.

use crate::prelude::*;
use std::ffi::CString;

fn c_name(name: Option<&NSString>) -> Option<CString> {
    CString::new(name?.to_string()).ok()
}

functions!(
    fn NSStringFromClass(class: Option<&Class>) -> Option<Owned<NSString>> {
        Some(NSString::from_c_lossy(class?.name()))
    }

    fn NSStringFromSelector(selector: Option<Sel>) -> Option<Owned<NSString>> {
        Some(NSString::from_c_lossy(selector?.name()))
    }

    fn NSStringFromProtocol(protocol: Option<&Protocol>) -> Option<Owned<NSString>> {
        Some(NSString::from_c_lossy(protocol?.name()))
    }

    fn NSClassFromString(name: Option<&NSString>) -> Option<&'static Class> {
        Class::named(&c_name(name)?)
    }

    fn NSSelectorFromString(name: Option<&NSString>) -> Option<Sel> {
        Some(Sel::named(&c_name(name)?))
    }

    fn NSProtocolFromString(name: Option<&NSString>) -> Option<&'static Protocol> {
        Protocol::named(&c_name(name)?)
    }
);

methods!(
    impl NSObject {
        fn className(&self) -> Owned<NSString> {
            NSString::from_c_lossy(self.class().name())
        }

        fn isEqualTo(&self, other: Option<&Object>) -> bool {
            self.isEqual(other)
        }
    }
);
