//! The accessors that clang synthesizes for properties.

use crate::lifetime::count::Got;
use crate::object::Object;
use crate::object::loans::Loans;
use crate::selector::known;
use crate::sys::lock::{Rank, RawLock, Striped};
use crate::{block, dispatch, lifetime};
use std::cell::Cell;

/// Striped by the ivar's address.
static LOCKS: Striped<Loans, { Rank::Properties as u8 }, 256> = Striped::new();

pub fn raw_locks() -> impl Iterator<Item = &'static RawLock> {
    LOCKS.raw_locks()
}

/// An ivar that owns its object. In an atomic property, the lock for its address guards it.
pub type Field = Cell<Option<Object>>;

/// Returns the value, retained.
#[inline(always)]
pub fn get_atomic(field: &Field) -> Option<Object> {
    let key = field.as_ptr().addr();
    let got = LOCKS.with(key, |loans| Some(Got::begin(field.get()?, loans)))?;
    Some(got.finish(|value| LOCKS.with(key, |loans| loans.end(value))))
}

#[inline(always)]
pub fn set(field: &Field, new: Option<Object>, is_atomic: bool, copies: bool) {
    if !copies && !is_atomic {
        return lifetime::count::store_strong(field, new);
    }
    let new = if copies { new.and_then(copy) } else { new.map(lifetime::retain) };
    let old = if is_atomic {
        LOCKS.with(field.as_ptr().addr(), |loans| loans.give_up(field.replace(new)?))
    } else {
        field.replace(new)
    };
    if let Some(old) = old {
        lifetime::release(old);
    }
}

/// An owned copy, for a `copy` property or association.
pub fn copy(object: Object) -> Option<Object> {
    let class = object.class();
    // SAFETY: both methods return an object, and the second takes a pointer.
    unsafe {
        if block::is_block(object) {
            block::copy(object)
        } else if class.method(known::COPY.selector()).is_none()
            && class.method(known::COPY_WITH_ZONE.selector()).is_some()
        {
            dispatch::send_with(object, &known::COPY_WITH_ZONE, 0usize)
        } else {
            dispatch::send(object, &known::COPY)
        }
    }
}

/// Copies bytes under the lock for `ivar`, which is one end of the copy.
///
/// # Safety
/// Both ends must have `size` bytes.
#[inline]
pub unsafe fn copy_atomic(ivar: *const u8, to: *mut u8, from: *const u8, size: usize) {
    // SAFETY: the caller's promise.
    LOCKS.with(ivar.addr(), |_| unsafe { to.copy_from(from, size) });
}
