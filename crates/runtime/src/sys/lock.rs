//! The runtime's locks, and the order in which they nest.
//!
//! No user code runs under one, so they are held briefly. That allows a lock which unlocks with a plain store, at
//! half the cost of a futex. A waiter spins, then yields, then sleeps, so it cannot starve a preempted holder.

use super::hash::hash_of;
use super::thread::Thread;
use objarc_abi::atomic::AtomicBool;
use std::cell::UnsafeCell;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

/// A thread that holds a lock may take only those of a later rank. Debug builds check this, and `fork` takes every
/// lock in this order.
#[derive(Clone, Copy, Debug)]
pub enum Rank {
    /// Listing the recorded objects reads their side tables.
    Recorder,
    /// The loader attaches waiting categories to classes.
    Loader,
    /// Finishing `+initialize` marks classes.
    Initialize,
    /// Adding a method registers its selector.
    Classes,
    Selectors,
    Properties,
    /// A weak record comes from a chunk.
    SideTables,
    WeakChunks,
    Monitors,
    Trampolines,
}

impl Rank {
    pub const ALL: [Self; 10] = [
        Self::Recorder,
        Self::Loader,
        Self::Initialize,
        Self::Classes,
        Self::Selectors,
        Self::Properties,
        Self::SideTables,
        Self::WeakChunks,
        Self::Monitors,
        Self::Trampolines,
    ];
}

/// The data of the [`Rank::Classes`] lock, for modules below it to ask for as proof that it is held.
pub trait HoldsClassLock {}

/// Checks, in debug builds, that it is safe to run user code.
#[inline]
pub fn assert_none_held() {
    debug_assert_eq!(Thread::current().ranks_held.get(), 0, "user code would run under a runtime lock");
}

/// Waits a little longer each time.
#[derive(Default)]
pub struct Backoff(u32);

impl Backoff {
    pub fn wait(&mut self) {
        #[cfg(loom)]
        if objarc_abi::atomic::model::yield_now() {
            return;
        }
        match self.0 {
            0..7 => (0..1 << self.0).for_each(|_| std::hint::spin_loop()),
            7..16 => std::thread::yield_now(),
            _ => {
                let pause = libc::timespec { tv_sec: 0, tv_nsec: 50_000 };
                // SAFETY: the kernel only reads `pause`. Unlike libc's wrapper, this is no cancellation point.
                unsafe { libc::syscall(libc::SYS_nanosleep, &raw const pause, 0usize) };
            }
        }
        self.0 = self.0.saturating_add(1);
    }
}

/// A lock without its data, for `fork`.
pub struct RawLock(AtomicBool);

impl RawLock {
    #[inline]
    pub fn acquire(&self) {
        if self.0.swap(true, Acquire) {
            self.acquire_contended();
        }
    }

    pub fn try_acquire(&self) -> bool {
        !self.0.swap(true, Acquire)
    }

    #[cold]
    #[inline(never)]
    fn acquire_contended(&self) {
        let mut backoff = Backoff::default();
        while self.0.load(Relaxed) || self.0.swap(true, Acquire) {
            backoff.wait();
        }
    }

    /// # Safety
    /// The caller must have acquired the lock, and be done with its data.
    #[inline]
    pub unsafe fn release(&self) {
        self.0.store(false, Release);
    }
}

/// `RANK` is a [`Rank`]. It is part of the type so that an array of locks is all zeros, and takes no room in the file.
pub struct Lock<T, const RANK: u8> {
    raw: RawLock,
    data: UnsafeCell<T>,
}

// SAFETY: the lock gives one thread at a time the data.
unsafe impl<T: Send, const RANK: u8> Sync for Lock<T, RANK> {}

impl<T, const RANK: u8> Lock<T, RANK> {
    pub const fn new(data: T) -> Self {
        Self { raw: RawLock(AtomicBool::new(false)), data: UnsafeCell::new(data) }
    }

    #[inline]
    pub fn lock(&self) -> Guard<'_, T, RANK> {
        if cfg!(debug_assertions) {
            let held = &Thread::current().ranks_held;
            assert_eq!(held.get() >> RANK, 0, "{:?} is locked out of order", Rank::ALL[RANK as usize]);
            held.set(held.get() | 1 << RANK);
        }
        self.raw.acquire();
        Guard(self)
    }

    /// For a debugger's call, which may have stopped the holder, even on this thread. It waits only briefly, so it
    /// needs no rank.
    pub fn try_with<R>(&self, work: impl FnOnce(&mut T) -> R) -> Option<R> {
        let mut backoff = Backoff::default();
        while !self.raw.try_acquire() {
            (backoff.0 < 1000).then(|| backoff.wait())?;
        }
        // SAFETY: the lock is held between these two lines.
        let result = work(unsafe { &mut *self.data.get() });
        // SAFETY: as above.
        unsafe { self.raw.release() };
        Some(result)
    }

    pub fn raw(&self) -> &RawLock {
        &self.raw
    }
}

pub struct Guard<'a, T, const RANK: u8>(&'a Lock<T, RANK>);

impl<T, const RANK: u8> Deref for Guard<'_, T, RANK> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: the guard holds the lock.
        unsafe { &*self.0.data.get() }
    }
}

impl<T, const RANK: u8> DerefMut for Guard<'_, T, RANK> {
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: the guard holds the lock.
        unsafe { &mut *self.0.data.get() }
    }
}

impl<T, const RANK: u8> Drop for Guard<'_, T, RANK> {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: the guard holds the lock, and its borrows have ended.
        unsafe { self.0.raw.release() };
        if cfg!(debug_assertions) {
            let held = &Thread::current().ranks_held;
            held.set(held.get() & !(1 << RANK));
        }
    }
}

#[repr(align(64))]
struct Stripe<T, const RANK: u8>(Lock<Option<Box<OwnLines<T>>>, RANK>);

/// A stripe's data outlasts its first user, whose objects must not share its cache lines.
#[repr(align(64))]
struct OwnLines<T>(T);

impl<T: Default> OwnLines<T> {
    /// The padding is zeroed.
    #[cold]
    #[inline(never)]
    fn make(place: &mut Option<Box<Self>>) {
        let mut lines = Box::<Self>::new_uninit();
        // SAFETY: the memory is ours, and its one field is written.
        unsafe {
            lines.as_mut_ptr().write_bytes(0, 1);
            (&raw mut (*lines.as_mut_ptr()).0).write(T::default());
            *place = Some(lines.assume_init());
        }
    }
}

#[inline(always)]
fn existing<T>(data: &mut Option<Box<OwnLines<T>>>) -> Option<&mut T> {
    data.as_mut().map(|lines| &mut lines.0)
}

#[inline(always)]
pub fn stripe_of<const COUNT: usize>(key: usize) -> usize {
    hash_of(key) as usize % COUNT
}

/// Many locks of one rank, each on its own cache line, with data that is made on first use.
///
/// That data lasts, so give it no padding or other undefined bytes. They are copied from the stack, and a stale address
/// among them would hide a leak from a memory checker.
pub struct Striped<T, const RANK: u8, const COUNT: usize>([Stripe<T, RANK>; COUNT]);

impl<T: Default, const RANK: u8, const COUNT: usize> Striped<T, RANK, COUNT> {
    pub const fn new() -> Self {
        Self([const { Stripe(Lock::new(None)) }; COUNT])
    }

    /// Calls `work` with the data of the stripe that `key` belongs to, under its lock.
    #[inline(always)]
    pub fn with<R>(&self, key: usize, work: impl FnOnce(&mut T) -> R) -> R {
        let mut guard = self.0[stripe_of::<COUNT>(key)].0.lock();
        if guard.is_none() {
            OwnLines::make(&mut guard);
        }
        // SAFETY: the data has just been made, if it had not been before.
        work(unsafe { existing(&mut guard).unwrap_unchecked() })
    }

    /// Like [`Self::with`], but allocates nothing for a stripe that has never been used.
    pub fn with_existing<R>(&self, key: usize, work: impl FnOnce(&mut T) -> R) -> Option<R> {
        existing(&mut self.0[stripe_of::<COUNT>(key)].0.lock()).map(work)
    }

    /// See [`Lock::try_with`]. A stripe that has never been used has no data.
    pub fn try_with<R>(&self, key: usize, work: impl FnOnce(Option<&mut T>) -> R) -> Option<R> {
        self.0[stripe_of::<COUNT>(key)].0.try_with(|data| work(existing(data)))
    }

    /// Calls `work` with the data of each stripe that has been used, under its lock.
    pub fn for_each(&self, mut work: impl FnMut(&mut T)) {
        self.0.iter().for_each(|stripe| existing(&mut stripe.0.lock()).map_or((), &mut work));
    }

    pub fn raw_locks(&self) -> impl Iterator<Item = &RawLock> {
        self.0.iter().map(|stripe| stripe.0.raw())
    }
}
