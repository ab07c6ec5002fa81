//! Object pointers, and the retain that callers may inline.

use crate::class::{RawClass, info};
use crate::header::{Bits, CLASS_MASK, Header, PACKED, Retain};
use crate::hint::{likely, mostly, unlikely};
use core::ptr::{NonNull, with_exposed_provenance};
use core::sync::atomic::Ordering::Relaxed;

/// A pointer with any of these bits set is a tagged pointer. They choose its class.
pub const TAG_MASK: usize = 7;

/// What an `id` points to, unless it is tagged.
#[repr(C)]
pub struct RawObject {
    /// A class pointer, or a packed header word.
    pub isa: Header,
}

/// Whether `object` has memory behind it: it is neither nil nor tagged.
#[inline]
pub fn is_in_memory(object: *const RawObject) -> bool {
    likely(!object.is_null()) && likely(object.addr() & TAG_MASK == 0)
}

/// The class that an isa names.
#[inline]
pub fn class_in(isa: Bits) -> *const RawClass {
    with_exposed_provenance(isa.0 & CLASS_MASK)
}

/// The header word of `object` and its value, if the object's class has a bit of `class_info`.
///
/// One of the two homes has to take a jump, and `FAVOURS_PACKED` says which does not.
///
/// # Safety
/// `object` must be a live object in memory, and `class_info` must imply that its word is in one of the two homes.
#[inline]
pub unsafe fn header_if<'a, const FAVOURS_PACKED: bool>(
    object: NonNull<RawObject>,
    class_info: usize,
) -> Option<(&'a Header, Bits)> {
    // SAFETY: a live object starts with an isa that names a class; the caller vouches for the word before a plain one.
    unsafe {
        let isa = object.as_ref().isa.load();
        if unlikely((*class_in(isa)).info.load(Relaxed) & class_info == 0) {
            return None;
        }
        // This must stay a branch: an address computed from the isa would wait for the last atomic operation on it.
        if mostly::<FAVOURS_PACKED>(isa.has(PACKED)) {
            return Some((&object.as_ref().isa, isa));
        }
        let before = object.cast::<Header>().sub(1).as_ref();
        Some((before, before.load()))
    }
}

/// Retains `object` if that takes no call. When this returns false, call `objc_retain`.
///
/// # Safety
/// `object` must be nil, tagged or live.
#[inline]
pub unsafe fn retain_inline<const FAVOURS_PACKED: bool>(object: *mut RawObject) -> bool {
    // SAFETY: the object is in memory, so it is live; `COUNTS_INLINE` implies a header word.
    !is_in_memory(object)
        || unsafe { header_if::<FAVOURS_PACKED>(NonNull::new_unchecked(object), info::COUNTS_INLINE) }
            .is_some_and(|(header, seen)| header.retain(seen) == Retain::Done)
}
