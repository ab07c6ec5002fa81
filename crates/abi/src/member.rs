//! The members of a class: selectors, methods, ivars and properties.

use crate::list::strided;
use core::ffi::{c_char, c_void};
use core::sync::atomic::{AtomicI32, AtomicPtr, Ordering};

/// A method's code. Cast it to the method's real signature to call it.
pub type Imp = unsafe extern "C-unwind" fn();

/// What a `SEL` points to. clang emits one for each pair of name and types, in each library.
#[repr(C)]
pub struct RawSelector {
    /// clang: the name as a C string. Loader: the name's one interned record, which method caches are keyed on.
    pub name: AtomicPtr<c_void>,
    /// The type encoding, or null for an untyped selector.
    pub types: *const c_char,
}

#[repr(C)]
pub struct RawMethod {
    /// Swizzling stores here, and every send loads from here.
    pub imp: AtomicPtr<c_void>,
    pub selector: *const RawSelector,
    pub types: *const c_char,
}

#[repr(C)]
pub struct MethodList {
    /// clang: null. Runtime: the list that this one overrides.
    pub next: AtomicPtr<MethodList>,
    /// Grows, for a list that the runtime made.
    pub count: AtomicI32,
    pub stride: usize,
    pub first: [RawMethod; 0],
}

impl MethodList {
    /// # Safety
    /// `list` must point to a whole list that lives for `'a`.
    pub unsafe fn entries<'a>(list: *const Self) -> impl DoubleEndedIterator<Item = &'a RawMethod> + Clone {
        // SAFETY: the acquiring load sees every entry that the count covers.
        unsafe {
            strided((&raw const (*list).first).cast(), (*list).count.load(Ordering::Acquire) as usize, (*list).stride)
        }
    }
}

/// How an ivar holds its object. Exact under ARC; `Unknown` under manual counting and for struct members.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ownership {
    Unknown,
    Strong,
    Weak,
    Unretained,
}

#[repr(C)]
pub struct RawIvar {
    pub name: *const c_char,
    pub types: *const c_char,
    /// The variable that compiled code reads. clang: relative to the end of the superclass as it saw it, so perhaps
    /// negative. Loader: from the start of the object.
    pub offset: *mut i32,
    pub size: u32,
    /// Bits 0 and 1 are the ownership, and bits 3 to 8 the logarithm of the alignment.
    pub flags: u32,
}

impl RawIvar {
    pub const fn flags_for(ownership: Ownership, alignment: usize) -> u32 {
        ownership as u32 | alignment.trailing_zeros() << 3
    }

    pub fn ownership(&self) -> Ownership {
        [Ownership::Unknown, Ownership::Strong, Ownership::Weak, Ownership::Unretained][self.flags as usize & 3]
    }

    pub fn alignment(&self) -> usize {
        1 << (self.flags >> 3 & 63)
    }
}

#[repr(C)]
pub struct IvarList {
    pub count: i32,
    pub stride: usize,
    pub first: [RawIvar; 0],
}

impl IvarList {
    /// # Safety
    /// `list` must point to a whole list that lives for `'a`.
    pub unsafe fn entries<'a>(list: *const Self) -> impl DoubleEndedIterator<Item = &'a RawIvar> + Clone {
        // SAFETY: the list describes its own entries.
        unsafe { strided((&raw const (*list).first).cast(), (*list).count as usize, (*list).stride) }
    }
}

#[repr(C)]
pub struct RawProperty {
    pub name: *const c_char,
    /// Such as `T@,C,V_title`.
    pub attributes: *const c_char,
    pub types: *const c_char,
    pub getter: *const RawSelector,
    pub setter: *const RawSelector,
}

#[repr(C)]
pub struct PropertyList {
    pub count: i32,
    pub stride: i32,
    /// clang: null. Runtime: the list that this one overrides.
    pub next: AtomicPtr<PropertyList>,
    pub first: [RawProperty; 0],
}

impl PropertyList {
    /// # Safety
    /// `list` must point to a whole list that lives for `'a`.
    pub unsafe fn entries<'a>(list: *const Self) -> impl DoubleEndedIterator<Item = &'a RawProperty> + Clone {
        // SAFETY: the list describes its own entries.
        unsafe { strided((&raw const (*list).first).cast(), (*list).count as usize, (*list).stride as usize) }
    }
}

// SAFETY: the plain fields are constant once the loader has published them, and the others are atomic.
unsafe impl Sync for RawSelector {}
// SAFETY: as for `RawSelector`.
unsafe impl Sync for RawMethod {}
// SAFETY: as for `RawSelector`.
unsafe impl Sync for RawIvar {}
// SAFETY: as for `RawSelector`.
unsafe impl Sync for RawProperty {}

const _: () = {
    assert!(size_of::<RawSelector>() == 16);
    assert!(size_of::<RawMethod>() == 24 && size_of::<MethodList>() == 24);
    assert!(size_of::<RawIvar>() == 32 && size_of::<IvarList>() == 16);
    assert!(size_of::<RawProperty>() == 40 && size_of::<PropertyList>() == 16);
};
