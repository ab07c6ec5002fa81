//! The header word: an object's count and flags.
//!
//! ```text
//!    63   62     50   49     48    47      3    2       1       0
//! | side |  count  | weak | odd  |  class   | dtor | assoc | packed |
//! ```
//!
//! The word has two homes. A packed word is the object's isa. Any other word lies just before a plain isa, and its
//! class bits are free for the runtime to describe the allocation.
//!
//! A count of 0 means that deallocation has begun, and nothing changes it after that.
//!
//! # Concurrency
//!
//! Retain and release load the word, and then add to it without a compare-and-swap, so they never retry. Threads
//! between the two steps can therefore carry the count past the point where it should spill to the side table or
//! borrow from it. The count has room for [`BATCH`] such threads on each side.

use crate::atomic::AtomicUsize;
use crate::hint::{likely, unlikely};
use core::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};

/// The word is the object's isa.
pub const PACKED: usize = 1;
pub const HAS_ASSOCIATIONS: usize = 1 << 1;
/// The class or a superclass has ivars to destroy.
pub const HAS_DESTRUCTOR: usize = 1 << 2;
/// Selects the class in any isa, packed or plain.
pub const CLASS_MASK: usize = (1 << 48) - 8;
/// The object's memory is not of its class's size.
pub const HAS_ODD_SIZE: usize = 1 << 48;
pub const WEAKLY_REFERENCED: usize = 1 << 49;
/// The side table holds part of the count. As the sign bit, it fails the one comparison that a fast path makes.
pub const HAS_SIDE_COUNT: usize = 1 << 63;

const COUNT_SHIFT: u32 = 50;
const COUNT_BITS: u32 = 13;
/// A count of one.
pub const ONE: usize = 1 << COUNT_SHIFT;
/// How much of the count moves to or from the side table at a time. A model has only two threads.
pub const BATCH: usize = if cfg!(loom) { 2 } else { 1 << (COUNT_BITS - 2) };
const SPILL_AT: usize = 3 * BATCH;
const BORROW_AT: usize = BATCH;

/// The value of a header word at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits(pub usize);

impl Bits {
    /// The part of the count that the word holds.
    #[inline]
    pub fn count(self) -> usize {
        (self.0 & !HAS_SIDE_COUNT) >> COUNT_SHIFT
    }

    /// Whether any of `flags` is set.
    #[inline]
    pub fn has(self, flags: usize) -> bool {
        self.0 & flags != 0
    }

    #[inline]
    pub fn is_deallocating(self) -> bool {
        self.0 < ONE
    }

    #[inline]
    fn can_retain(self) -> bool {
        self.count().wrapping_sub(1) < SPILL_AT - 1
    }

    #[inline]
    fn must_borrow(self) -> bool {
        self.has(HAS_SIDE_COUNT) && self.count() <= BORROW_AT
    }
}

/// The outcome of a retain.
#[must_use]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Retain {
    Done,
    /// Nothing changed.
    Deallocating,
    /// Nothing changed. Call [`Header::spill`] and try again.
    Full,
}

/// The outcome of a release.
#[must_use]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Release {
    Alive,
    /// The caller must deallocate the object, whose word this now is.
    Last(Bits),
    /// Nothing changed.
    Deallocating,
    /// Nothing changed. Call [`Header::borrow`] and try again.
    Low,
}

#[repr(transparent)]
pub struct Header(AtomicUsize);

impl Header {
    pub fn new(bits: Bits) -> Self {
        Self(AtomicUsize::new(bits.0))
    }

    #[inline]
    pub fn load(&self) -> Bits {
        // Acquire: a thread that sees an isa sees the class that it names.
        Bits(self.0.load(Acquire))
    }

    /// Adds an owner on behalf of an existing one. `seen` is a value that the caller has just loaded.
    #[inline]
    pub fn retain(&self, seen: Bits) -> Retain {
        if likely(seen.can_retain()) {
            // Relaxed: the caller's own reference keeps the object alive.
            self.0.fetch_add(ONE, Relaxed);
            Retain::Done
        } else if seen.is_deallocating() {
            Retain::Deallocating
        } else {
            Retain::Full
        }
    }

    /// Adds an owner for a caller that is not one, and so races the last release.
    #[inline]
    pub fn try_retain(&self) -> Retain {
        // Acquire: the new owner sees what earlier owners wrote before they released.
        match self.0.fetch_update(Acquire, Relaxed, |word| Bits(word).can_retain().then(|| word + ONE)) {
            Ok(_) => Retain::Done,
            Err(word) if Bits(word).is_deallocating() => Retain::Deallocating,
            Err(_) => Retain::Full,
        }
    }

    /// Removes an owner. `seen` is a value that the caller has just loaded.
    #[inline]
    pub fn release(&self, seen: Bits) -> Release {
        if unlikely(seen.0.cast_signed() < ONE.cast_signed()) {
            if seen.is_deallocating() {
                return Release::Deallocating;
            } else if seen.must_borrow() {
                return Release::Low;
            }
        }
        // Each owner releases its writes, and the last one acquires them all.
        match Bits(self.0.fetch_sub(ONE, AcqRel).wrapping_sub(ONE)) {
            now if unlikely(now.is_deallocating()) => Release::Last(now),
            _ => Release::Alive,
        }
    }

    /// Moves a batch to `side`, the object's count in its locked side table, if the word is still full.
    pub fn spill(&self, side: &mut usize) {
        if self.update(|bits| (bits.count() >= SPILL_AT).then(|| (bits.0 - BATCH * ONE) | HAS_SIDE_COUNT)) {
            *side += BATCH;
        }
    }

    /// Moves a batch from `side`, the object's count in its locked side table, if the word is still low.
    pub fn borrow(&self, side: &mut usize) {
        let emptied = if *side == BATCH { HAS_SIDE_COUNT } else { 0 };
        if self.update(|bits| bits.must_borrow().then(|| (bits.0 + BATCH * ONE) & !emptied)) {
            *side -= BATCH;
        }
    }

    /// Sets `flags`, and returns the word as it was.
    #[inline]
    pub fn set(&self, flags: usize) -> Bits {
        let seen = self.load();
        if seen.0 & flags == flags { seen } else { Bits(self.0.fetch_or(flags, AcqRel)) }
    }

    /// Clears `flags` in the word of an object that only this thread can still change.
    #[inline]
    pub fn clear_unshared(&self, flags: usize) {
        self.0.store(self.0.load(Relaxed) & !flags, Relaxed);
    }

    /// Replaces the bits under `mask`, and keeps the rest.
    pub fn replace(&self, mask: usize, bits: usize) {
        self.update(|old| Some(old.0 & !mask | bits));
    }

    fn update(&self, change: impl Fn(Bits) -> Option<usize>) -> bool {
        self.0.fetch_update(AcqRel, Relaxed, |word| change(Bits(word))).is_ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_count_stays_exact_across_the_side_table() {
        let header = Header::new(Bits(ONE | PACKED | 0x1230));
        let mut side = 0;
        for owners in 2..=10 * BATCH {
            while header.retain(header.load()) == Retain::Full {
                header.spill(&mut side);
            }
            assert_eq!(header.load().count() + side, owners);
        }
        for owners in (1..10 * BATCH).rev() {
            while header.release(header.load()) == Release::Low {
                header.borrow(&mut side);
            }
            assert_eq!(header.load().count() + side, owners);
            assert_eq!(header.load().has(HAS_SIDE_COUNT), side > 0);
        }
        assert_eq!(header.release(header.load()), Release::Last(Bits(PACKED | 0x1230)));
    }

    #[test]
    fn a_deallocating_object_stays_so() {
        let header = Header::new(Bits(ONE | WEAKLY_REFERENCED));
        assert_eq!(header.release(header.load()), Release::Last(Bits(WEAKLY_REFERENCED)));
        assert_eq!(header.retain(header.load()), Retain::Deallocating);
        assert_eq!(header.try_retain(), Retain::Deallocating);
        assert_eq!(header.release(header.load()), Release::Deallocating);
    }
}
