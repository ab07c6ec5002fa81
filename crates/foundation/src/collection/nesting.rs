//! Keeps collections that are nested very deep, or in themselves, from overflowing the stack as they are compared or
//! described. The runtime does the same for deallocation.

use crate::prelude::*;
use std::cell::Cell;
use std::{iter, ptr};

const COMPARISON_DEPTH: usize = 2000;
const DESCRIPTION_DEPTH: usize = 200;

/// A collection that is being described, and the one that it is in.
struct Open {
    address: usize,
    outer: *const Open,
}

thread_local! {
    static COMPARING: Cell<usize> = const { Cell::new(0) };
    static INNERMOST: Cell<*const Open> = const { Cell::new(ptr::null()) };
}

/// Gives `cell` a value while `work` runs, however that ends.
#[inline]
fn setting<T: Copy, R>(cell: &Cell<T>, value: T, work: impl FnOnce() -> R) -> R {
    struct Restore<'a, T: Copy>(&'a Cell<T>, T);
    impl<T: Copy> Drop for Restore<'_, T> {
        fn drop(&mut self) {
            self.0.set(self.1);
        }
    }
    let _restore = Restore(cell, cell.replace(value));
    work()
}

/// Runs `compare`, which compares the members of two collections.
#[inline]
pub fn comparing(compare: impl FnOnce() -> bool) -> bool {
    COMPARING.with(|depth| {
        if depth.get() == COMPARISON_DEPTH {
            raise!(NSInvalidArgumentException, "cannot compare collections nested more than {COMPARISON_DEPTH} deep");
        }
        setting(depth, depth.get() + 1, compare)
    })
}

/// Runs `describe`, unless `collection` is already being described or lies too deep.
pub fn describing<R>(collection: &Object, describe: impl FnOnce() -> R) -> Option<R> {
    INNERMOST.with(|innermost| {
        let open = Open { address: collection.address(), outer: innermost.get() };
        // SAFETY: each link is in a call of this function that is still running on this thread.
        let outer = iter::successors(Some(&open), |link| unsafe { link.outer.as_ref() }).skip(1);
        let is_refused =
            (1..).zip(outer).any(|(depth, link)| depth == DESCRIPTION_DEPTH || link.address == open.address);
        (!is_refused).then(|| setting(innermost, &raw const open, describe))
    })
}
