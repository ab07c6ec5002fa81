//! What a block's copy and dispose helpers do with each thing that it has captured.

use super::byref::Byref;
use super::{Block, copy};
use crate::lifetime::{self, count};
use crate::object::Object;
use crate::sys::out_of_memory;
use objarc_abi::block::field;
use objarc_abi::hint::likely;
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::ptr::NonNull;

/// A helper has no way to fail, and must not leave a capture nil.
#[cold]
fn cannot_copy(block: Object) -> ! {
    out_of_memory(Block::on_stack(block).map_or(0, Block::size))
}

/// Stores a helper's own reference to a captured `value` of this `kind`. Any other kind is a field in a
/// `__block` variable, which under manual counting does not own it.
///
/// # Safety
/// `value` must be what `kind` says.
#[inline(always)]
pub unsafe fn copy_field(place: &mut MaybeUninit<*mut c_void>, value: NonNull<c_void>, kind: i32) {
    #[inline(never)]
    unsafe fn with_calls(place: &mut MaybeUninit<*mut c_void>, value: NonNull<c_void>, kind: i32) {
        // SAFETY: the caller's promise.
        let object = || unsafe { object_at(value) };
        place.write(match kind {
            field::OBJECT => lifetime::retain(object()).as_ptr().cast(),
            field::BLOCK => copy(object()).unwrap_or_else(|| cannot_copy(object())).as_ptr().cast(),
            _ if is_byref(kind) => Byref(value.cast()).share().0.as_ptr().cast(),
            _ => value.as_ptr(),
        });
    }
    // SAFETY: the caller's promise.
    unsafe {
        // A block that can be retained is on the heap already.
        if matches!(kind, field::OBJECT | field::BLOCK) && likely(count::retain_without_calls(object_at(value))) {
            place.write(value.as_ptr());
        } else if is_byref(kind)
            && let Some(copy) = Byref(value.cast()).try_share()
        {
            place.write(copy.0.as_ptr().cast());
        } else {
            with_calls(place, value, kind);
        }
    }
}

fn is_byref(kind: i32) -> bool {
    kind & !field::WEAK == field::BYREF
}

/// # Safety
/// `value` must be an object.
#[inline(always)]
unsafe fn object_at(value: NonNull<c_void>) -> Object {
    // SAFETY: the caller's promise, and it is not nil.
    unsafe { Object::from_ptr(value.as_ptr().cast()).unwrap_unchecked() }
}

/// # Safety
/// `value` must be what `kind` says, and the caller gives up its reference.
#[inline(always)]
pub unsafe fn dispose_field(value: NonNull<c_void>, kind: i32) {
    match kind {
        // SAFETY: the caller's promise.
        field::OBJECT | field::BLOCK => lifetime::release(unsafe { object_at(value) }),
        _ if is_byref(kind) => Byref(value.cast()).release(),
        _ => {}
    }
}
