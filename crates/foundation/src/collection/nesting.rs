//! Keeps collections that are nested very deep, or in themselves, from overflowing the stack.

use crate::prelude::*;
use std::any::Any;
use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;

/// Past this depth, releases are queued and run in a loop.
const RELEASE_DEPTH: usize = 200;
const COMPARISON_DEPTH: usize = 2000;

// None of these has a destructor, because pools are drained after a thread's Rust destructors have run.
thread_local! {
    static RELEASING: Cell<usize> = const { Cell::new(0) };
    static COMPARING: Cell<usize> = const { Cell::new(0) };
    static QUEUE: ManuallyDrop<RefCell<Vec<Box<dyn Any>>>> = const { ManuallyDrop::new(RefCell::new(Vec::new())) };
}

/// One level of a depth, which an exception also leaves.
struct Level<'a>(&'a Cell<usize>);

impl<'a> Level<'a> {
    #[inline(always)]
    fn enter(depth: &'a Cell<usize>) -> Self {
        depth.set(depth.get() + 1);
        Self(depth)
    }
}

impl Drop for Level<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.set(self.0.get() - 1);
    }
}

/// Drops the members of a dying collection, in order.
#[inline]
pub fn release<T: 'static>(members: impl Iterator<Item = T>) {
    RELEASING.with(|depth| {
        let _level = Level::enter(depth);
        if depth.get() < RELEASE_DEPTH {
            members.for_each(drop)
        } else {
            queue(Box::new(members.collect::<Vec<_>>()), depth.get() == RELEASE_DEPTH)
        }
    })
}

#[cold]
fn queue(members: Box<dyn Any>, is_first: bool) {
    QUEUE.with(|queue| {
        queue.borrow_mut().push(members);
        if is_first {
            std::iter::from_fn(|| queue.borrow_mut().pop()).for_each(drop);
            queue.take();
        }
    })
}

/// Empties the contents of a dying collection, and again if a member's `-dealloc` adds to it.
#[inline]
pub fn empty<C: Default + IntoIterator<Item: 'static>>(contents: &Guarded<C>, is_empty: impl Fn(&C) -> bool) {
    while !is_empty(&contents.read()) {
        let members = std::mem::take(&mut *contents.write());
        release(members.into_iter());
    }
}

/// Runs `compare`, which compares the members of two collections.
#[inline]
pub fn comparing(compare: impl FnOnce() -> bool) -> bool {
    COMPARING.with(|depth| {
        let _level = Level::enter(depth);
        if depth.get() > COMPARISON_DEPTH {
            raise!(NSInvalidArgumentException, "cannot compare collections nested more than {COMPARISON_DEPTH} deep");
        }
        compare()
    })
}
