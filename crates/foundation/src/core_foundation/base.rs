//! What every Core Foundation type shares.

use crate::objc::runtime;
use crate::prelude::*;
use crate::string::write_error;

/// A `CFAllocatorRef`. Every one is the default allocator.
pub type Allocator<'a> = Option<&'a Object>;

#[unsafe(no_mangle)]
static kCFAllocatorDefault: usize = 0;
#[unsafe(no_mangle)]
static kCFAllocatorSystemDefault: usize = 0;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct CFRange {
    pub location: isize,
    pub length: isize,
}

plain!(CFRange = "{?=qq}");

/// A negative field becomes one that is out of any bounds.
impl From<CFRange> for NSRange {
    fn from(range: CFRange) -> Self {
        Self { location: range.location as usize, length: range.length as usize }
    }
}

/// What `CFGetTypeID` answers. A bridged class says which by overriding `-_cfTypeID`.
pub enum TypeId {
    Other = 1,
    String,
    Number,
    Boolean,
    Data,
    Array,
    Dictionary,
}

methods!(
    impl NSObject {
        fn _cfTypeID(&self) -> usize {
            TypeId::Other as usize
        }

        /// A collection whose members may be no objects overrides this.
        fn _cfDescription(&self) -> Option<Owned<NSString>> {
            self.description()
        }
    }
);

functions!(
    fn CFRetain(object: &Object) -> Id {
        object.owned().into_id()
    }

    fn CFRelease(object: &Object) {
        // SAFETY: the caller gives up a reference.
        unsafe { runtime::objc_release(object.id()) }
    }

    fn CFAutorelease(object: &Object) -> Id {
        // SAFETY: the caller gives up a reference.
        unsafe { runtime::objc_autorelease(object.id()) }
    }

    fn CFGetRetainCount(object: &Object) -> isize {
        object.retainCount().try_into().unwrap_or(isize::MAX)
    }

    fn CFEqual(first: &Object, second: &Object) -> bool {
        first.equals(second)
    }

    fn CFHash(object: &Object) -> usize {
        object.hash()
    }

    fn CFGetTypeID(object: &Object) -> usize {
        object.downcast().map_or(TypeId::Other as usize, NSObject::_cfTypeID)
    }

    fn CFCopyDescription(object: Option<&Object>) -> Option<Owned<NSString>> {
        object?.downcast().map_or_else(|| object?.description(), NSObject::_cfDescription)
    }

    fn CFShow(object: Option<&Object>) {
        write_error(&format!("{}\n", CFCopyDescription(object).as_deref().unwrap_or(ns!("(null)"))))
    }
);
