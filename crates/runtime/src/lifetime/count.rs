//! Retain and release.
//!
//! [`retain`] and [`release`] are what ARC calls, and respect a class that counts for itself. The `root_` forms are
//! what a root class's own methods call, and always use the header word.

use super::death;
use crate::class::flag;
use crate::dispatch;
use crate::object::home::FAVOURS_PACKED;
use crate::object::loans::Loans;
use crate::object::{Object, side_table};
use crate::selector::known;
use crate::sys::observer::{self, Event};
use objarc_abi::header::{Bits, HAS_SIDE_COUNT, Header, Release, Retain, WEAKLY_REFERENCED};
use objarc_abi::hint::{likely, unlikely};
use std::cell::Cell;

#[inline(always)]
pub fn retain(object: Object) -> Object {
    if likely(retain_without_calls(object)) { object } else { retain_slowly(object) }
}

/// Retains the object if that takes neither user code nor a lock.
#[inline(always)]
pub fn retain_without_calls(object: Object) -> bool {
    // SAFETY: the caller keeps the object alive.
    unsafe { objarc_abi::object::retain_inline::<FAVOURS_PACKED>(object.as_ptr()) }
}

fn counts_for_itself(object: Object) -> bool {
    object.class().realized().has(flag::OWN_COUNT) && !object.is_immortal()
}

#[inline(never)]
fn retain_slowly(object: Object) -> Object {
    if object.is_immortal() {
        object
    } else if counts_for_itself(object) {
        // SAFETY: `-retain` returns an object.
        unsafe { dispatch::send::<Option<Object>>(object, &known::RETAIN) }.unwrap_or(object)
    } else {
        root_retain_slowly(object)
    }
}

#[inline(always)]
pub fn root_retain(object: Object) -> Object {
    root_retain_favouring::<FAVOURS_PACKED>(object)
}

#[inline(always)]
pub fn retain_block(block: Object) -> Object {
    root_retain_favouring::<false>(block)
}

#[inline(always)]
fn root_retain_favouring<const IS_PACKED: bool>(object: Object) -> Object {
    let retain = |(header, seen): (&Header, Bits)| header.retain(seen) == Retain::Done;
    let is_done = object.is_tagged() || object.header_favouring::<IS_PACKED>(flag::HEADER_AT_HOME).is_some_and(retain);
    if is_done { object } else { root_retain_slowly(object) }
}

#[inline(never)]
fn root_retain_slowly(object: Object) -> Object {
    observer::tell(Event::Retaining { object: object.address() });
    if let Some(header) = object.header() {
        while header.retain(header.load()) == Retain::Full {
            move_count(object, header, Header::spill);
        }
    }
    object
}

/// Retains an object that the caller does not own, unless it is deallocating.
pub fn root_try_retain(object: Object) -> bool {
    observer::tell(Event::Retaining { object: object.address() });
    let Some(header) = object.header() else { return true };
    loop {
        match header.try_retain() {
            Retain::Done => return true,
            Retain::Deallocating => return false,
            Retain::Full => move_count(object, header, Header::spill),
        }
    }
}

/// Spills part of the count to the side table, or borrows it back.
#[cold]
fn move_count(object: Object, header: &Header, step: fn(&Header, &mut usize)) {
    side_table::with(object, |table| {
        step(header, &mut table.extras(object).count);
        table.drop_extras_if_empty(object);
    });
}

/// The first half of a get from a variable that a lock guards. Call it under that lock.
#[must_use]
pub enum Got {
    Retained(Object),
    /// Call [`Got::finish`] once the lock is released.
    OnLoan(Object),
}

impl Got {
    #[inline(always)]
    pub fn begin(object: Object, loans: &mut Loans) -> Self {
        if retain_without_calls(object) || object.is_immortal() {
            return Self::Retained(object);
        }
        loans.begin(object);
        Self::OnLoan(object)
    }

    /// Returns the object, retained. `end_loan` takes the variable's lock again, and calls [`Loans::end`].
    #[inline(always)]
    pub fn finish(self, end_loan: impl Fn(Object) -> usize) -> Object {
        struct Loan<F: Fn(Object) -> usize>(Object, F);
        impl<F: Fn(Object) -> usize> Drop for Loan<F> {
            #[cold]
            fn drop(&mut self) {
                (0..self.1(self.0)).for_each(|_| release(self.0));
            }
        }
        match self {
            Self::Retained(object) => object,
            Self::OnLoan(object) => {
                let _loan = Loan(object, end_loan);
                retain_slowly(object)
            }
        }
    }
}

#[inline(always)]
pub fn release(object: Object) {
    release_if::<FAVOURS_PACKED>(object, flag::COUNTS_INLINE, release_slowly);
}

#[inline(always)]
pub fn root_release(object: Object) {
    release_if::<FAVOURS_PACKED>(object, flag::HEADER_AT_HOME, root_release_slowly);
}

#[inline(always)]
pub fn release_block(block: Object) {
    release_if::<false>(block, flag::HEADER_AT_HOME, root_release_slowly);
}

#[inline(always)]
fn release_if<const IS_PACKED: bool>(object: Object, class_flags: usize, otherwise: fn(Object)) {
    if object.is_tagged() {
        return;
    }
    match object.header_favouring::<IS_PACKED>(class_flags).map(|(header, seen)| header.release(seen)) {
        Some(Release::Alive) => {}
        Some(Release::Last(bits)) => death::deallocate(object, bits),
        _ => otherwise(object),
    }
}

#[inline(never)]
fn release_slowly(object: Object) {
    if object.is_immortal() {
        return;
    }
    if counts_for_itself(object) { death::send_release(object) } else { root_release_slowly(object) }
}

#[inline(never)]
pub(super) fn root_release_slowly(object: Object) {
    if let Some(bits) = take_one_owner(object) {
        death::deallocate(object, bits);
    }
}

/// Releases the object, and leaves it to the caller to send `-dealloc` if this returns true.
pub fn root_release_was_last(object: Object) -> bool {
    take_one_owner(object).inspect(|&bits| death::begin(object, bits)).is_some()
}

/// Returns the header word if that was the last owner.
fn take_one_owner(object: Object) -> Option<Bits> {
    observer::tell(Event::Releasing { object: object.address() });
    let header = object.header()?;
    loop {
        match header.release(header.load()) {
            Release::Alive | Release::Deallocating => return None,
            Release::Last(bits) => {
                let is_weakly_referenced = bits.has(WEAKLY_REFERENCED);
                observer::tell(Event::Dying { object: object.address(), is_weakly_referenced });
                return Some(bits);
            }
            Release::Low => move_count(object, header, Header::borrow),
        }
    }
}

/// Zero while the object is deallocating, and the greatest number if it has no count.
pub fn root_count(object: Object) -> usize {
    let Some(header) = object.header() else { return usize::MAX };
    match header.load() {
        bits if !bits.has(HAS_SIDE_COUNT) => bits.count(),
        _ => side_table::with(object, |table| {
            header.load().count() + table.existing_extras(object).map_or(0, |extras| extras.count)
        }),
    }
}

/// Whether the runtime keeps the object's count, and that is not yet zero.
pub fn is_alive_by_header(object: Object) -> bool {
    object.is_immortal()
        || !counts_for_itself(object) && object.header().is_some_and(|header| !header.load().is_deallocating())
}

/// Retains `new`, stores it, and releases what was there.
#[inline(always)]
pub fn store_strong(place: &Cell<Option<Object>>, new: Option<Object>) {
    #[inline(never)]
    fn store_slowly(place: &Cell<Option<Object>>, new: Object) {
        if let Some(old) = place.replace(Some(retain_slowly(new))) {
            release(old);
        }
    }
    #[inline(never)]
    fn store_object(place: &Cell<Option<Object>>, new: Object) {
        if unlikely(place.get() == Some(new)) {
        } else if likely(retain_without_calls(new)) {
            place.replace(Some(new)).map_or((), release)
        } else {
            store_slowly(place, new)
        }
    }
    // Ending a scope or an object's life stores nil, which is the commoner case.
    match (new, place.get()) {
        (Some(new), _) => store_object(place, new),
        (None, Some(old)) => {
            place.set(None);
            release(old)
        }
        (None, None) => {}
    }
}
