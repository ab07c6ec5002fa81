//! Objects as plain data: their class, their header word, and what the side tables keep for them.
//!
//! Nothing here runs user code. Where something must be released, it is handed back to the caller.

pub mod associations;
pub mod home;
pub mod loans;
mod memory;
pub mod side_table;
pub mod weak_record;

use crate::class::Class;
use objarc_abi::class::RawClass;
use objarc_abi::header::Bits;
use objarc_abi::hint::unlikely;
use objarc_abi::object::{RawObject, TAG_MASK, class_in};
use std::ptr::{self, NonNull};
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{AcqRel, Acquire};

/// The class of each kind of tagged pointer, by its low bits.
pub static TAGGED_CLASSES: [AtomicPtr<RawClass>; TAG_MASK + 1] =
    [const { AtomicPtr::new(ptr::null_mut()) }; TAG_MASK + 1];

/// Returns false if the tag is not one, or is taken.
pub fn register_tagged_class(tag: usize, class: Class) -> bool {
    let place = TAGGED_CLASSES.get(tag).filter(|_| tag != 0);
    place.is_some_and(|place| place.compare_exchange(ptr::null_mut(), class.as_ptr(), AcqRel, Acquire).is_ok())
}

/// An `id` that is not nil: a tagged pointer, or an object that the caller keeps alive.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Object(NonNull<RawObject>);

// SAFETY: any thread may message, retain or release an object.
unsafe impl Send for Object {}

impl Object {
    /// # Safety
    /// `object` must be nil, tagged, or an object that outlives its use.
    #[inline(always)]
    pub unsafe fn from_ptr(object: *mut RawObject) -> Option<Self> {
        NonNull::new(object).map(Self)
    }

    #[inline(always)]
    pub fn as_ptr(self) -> *mut RawObject {
        self.0.as_ptr()
    }

    /// The `id` for an object or nil.
    #[inline(always)]
    pub fn id(object: Option<Self>) -> *mut RawObject {
        object.map_or(ptr::null_mut(), Self::as_ptr)
    }

    #[inline(always)]
    pub fn address(self) -> usize {
        self.as_ptr().expose_provenance()
    }

    #[inline(always)]
    pub fn is_tagged(self) -> bool {
        unlikely(self.as_ptr().addr() & TAG_MASK != 0)
    }

    /// The first word of an object that is not tagged.
    #[inline(always)]
    fn isa(self) -> Bits {
        debug_assert!(!self.is_tagged());
        // SAFETY: an object starts with its isa.
        unsafe { self.0.as_ref() }.isa.load()
    }

    /// The class of a live object that is known not to be tagged.
    #[inline(always)]
    pub fn class_in_memory(self) -> Class {
        // SAFETY: a live object's isa names a class.
        Class(unsafe { &*class_in(self.isa()) })
    }

    /// `None` for a tagged pointer whose tag has no class.
    #[inline(always)]
    pub fn try_class(self) -> Option<Class> {
        let class = if self.is_tagged() {
            TAGGED_CLASSES[self.address() & TAG_MASK].load(Acquire)
        } else {
            class_in(self.isa())
        };
        // SAFETY: both places hold null or a class.
        unsafe { Class::from_ptr(class) }
    }

    /// The class that messages go to, which may be the object's private subclass.
    #[inline(always)]
    pub fn class(self) -> Class {
        self.try_class().unwrap_or_else(|| self.has_no_class())
    }

    #[cold]
    #[inline(never)]
    fn has_no_class(self) -> ! {
        if self.is_tagged() {
            crate::sys::fatal!(
                "{:p} is a tagged pointer, and no class has registered tag {}; a short string literal needs a Foundation library",
                self.0,
                self.address() & TAG_MASK
            )
        }
        crate::sys::fatal!("{:p} is not an object, or has been freed", self.0)
    }

    /// This object as a class, if it is one.
    pub fn as_class(self) -> Option<Class> {
        // SAFETY: the instances of a metaclass are classes.
        self.class().is_meta().then(|| Class(unsafe { self.0.cast().as_ref() }))
    }

    /// The field `offset` bytes into the object.
    #[inline(always)]
    pub fn field<T>(self, offset: isize) -> *mut T {
        self.as_ptr().wrapping_byte_offset(offset).cast()
    }
}

impl From<Class> for Object {
    #[inline(always)]
    fn from(class: Class) -> Self {
        Self(NonNull::from(class.0).cast())
    }
}
