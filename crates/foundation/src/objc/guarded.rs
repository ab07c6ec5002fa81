//! The cell for the contents of a mutable object.
//!
//! Cocoa lets any number of threads read an object that none is changing, and leaves it to the program to order a
//! change against other threads. What remains is re-entry: a `-hash`, a `-dealloc` or a block that reaches back into
//! the object that called it. A borrow that would conflict raises an exception and changes nothing.
//!
//! Readers are counted. The thread that wrote last has a count of its own, which it changes with plain loads and
//! stores, so an object that stays on one thread pays for no atomic operation. Other threads share an atomic count.
//! Every access is relaxed, because the program's own locks order each write against other threads.

use super::arch::this_thread;
use std::cell::UnsafeCell;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};

/// A `RefCell` that many threads may read at once, and that raises where `RefCell` panics.
///
/// Hold a write borrow only while no other code can run: hash and compare first, and drop removed objects after it ends.
pub struct Guarded<T> {
    value: UnsafeCell<T>,
    /// Rises at each end of a write borrow, so it is odd during one.
    version: AtomicUsize,
    writer: AtomicUsize,
    writer_reads: AtomicU32,
    other_reads: AtomicU32,
}

impl<T> Guarded<T> {
    #[inline]
    pub fn new(value: T) -> Self {
        Self {
            value: UnsafeCell::new(value),
            version: AtomicUsize::new(0),
            writer: AtomicUsize::new(this_thread()),
            writer_reads: AtomicU32::new(0),
            other_reads: AtomicU32::new(0),
        }
    }

    /// Raises during a write borrow.
    #[inline]
    pub fn read(&self) -> Reading<'_, T> {
        self.try_read().unwrap_or_else(|| conflict("read while it was being mutated"))
    }

    #[inline]
    pub fn try_read(&self) -> Option<Reading<'_, T>> {
        if self.is_being_written() {
            return None;
        }
        let is_writer = self.writer.load(Relaxed) == this_thread();
        self.count_read(is_writer, 1);
        Some(Reading { cell: self, is_writer, on_one_thread: PhantomData })
    }

    /// Reads without being counted. Gives `None` during a write borrow.
    ///
    /// # Safety
    /// `read` must not start a write borrow, so it must not run the program's code.
    #[inline(always)]
    pub unsafe fn glance<R>(&self, read: impl FnOnce(&T) -> R) -> Option<R> {
        // SAFETY: no write borrow exists, and the caller starts none.
        (!self.is_being_written()).then(|| read(unsafe { &*self.value.get() }))
    }

    /// Raises during any other borrow.
    #[inline]
    pub fn write(&self) -> Writing<'_, T> {
        if self.is_being_written() || self.writer_reads.load(Relaxed) | self.other_reads.load(Relaxed) != 0 {
            conflict("mutated while being enumerated, searched or mutated");
        }
        self.writer.store(this_thread(), Relaxed);
        self.advance();
        Writing(self)
    }

    /// A number that every write borrow changes. Its address serves as a fast enumeration's `mutationsPtr`.
    #[inline]
    pub fn version(&self) -> &AtomicUsize {
        &self.version
    }

    #[inline(always)]
    fn is_being_written(&self) -> bool {
        self.version.load(Relaxed) & 1 != 0
    }

    #[inline(always)]
    fn advance(&self) {
        self.version.store(self.version.load(Relaxed).wrapping_add(1), Relaxed);
    }

    #[inline(always)]
    fn count_read(&self, is_writer: bool, change: i32) {
        if is_writer {
            self.writer_reads.store(self.writer_reads.load(Relaxed).wrapping_add_signed(change), Relaxed);
        } else {
            self.other_reads.fetch_add(change as u32, Relaxed);
        }
    }
}

impl<T: Default> Guarded<T> {
    /// Empties the cell, and drops what it held once the write borrow has ended.
    #[inline]
    pub fn clear(&self) {
        let _removed = std::mem::take(&mut *self.write());
    }
}

impl<T: Default> Default for Guarded<T> {
    #[inline]
    fn default() -> Self {
        Self::new(T::default())
    }
}

#[cold]
fn conflict(what: &str) -> ! {
    crate::raise!(NSGenericException, "an object was {what}")
}

/// A read borrow of a [`Guarded`].
pub struct Reading<'a, T> {
    cell: &'a Guarded<T>,
    is_writer: bool,
    on_one_thread: PhantomData<*const ()>,
}

impl<T> Deref for Reading<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: no write borrow starts while this one is counted.
        unsafe { &*self.cell.value.get() }
    }
}

impl<T> Drop for Reading<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        self.cell.count_read(self.is_writer, -1);
    }
}

/// A write borrow of a [`Guarded`].
pub struct Writing<'a, T>(&'a Guarded<T>);

impl<T> Deref for Writing<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: no other borrow starts while the version is odd.
        unsafe { &*self.0.value.get() }
    }
}

impl<T> DerefMut for Writing<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: no other borrow starts while the version is odd.
        unsafe { &mut *self.0.value.get() }
    }
}

impl<T> Drop for Writing<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.advance();
    }
}
