//! The cell for state that any thread may change at any time.

use super::fork::{self, Delay};
use std::ops::{Deref, DerefMut};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// A mutex that an exception does not poison. Send no message and release no object while it is held.
#[derive(Default)]
pub struct Locked<T>(Mutex<T>);

pub struct Guard<'a, T> {
    value: MutexGuard<'a, T>,
    /// It comes last, so it ends after the mutex is unlocked.
    _delay: Delay,
}

impl<T> Locked<T> {
    pub const fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    #[inline(never)]
    pub fn lock(&self) -> Guard<'_, T> {
        let _delay = fork::delay();
        Guard { value: self.0.lock().unwrap_or_else(PoisonError::into_inner), _delay }
    }

    /// For a state's `references`, which must not block.
    pub fn peek(&self, read: impl FnOnce(&T)) {
        if let Ok(value) = self.0.try_lock() {
            read(&value);
        }
    }

    /// Stores `value`, and returns the old one to be dropped outside the lock.
    pub fn replace(&self, value: T) -> T {
        std::mem::replace(&mut self.lock(), value)
    }

    /// Takes the lock once `is_ready`. Whoever makes that so must then notify `changed`.
    pub fn lock_when(&self, changed: &Signal, is_ready: impl FnMut(&mut T) -> bool) -> Guard<'_, T> {
        self.lock_in_time(changed, || Duration::MAX, is_ready).expect("the time never runs out")
    }

    /// As [`Self::lock_when`], but gives up once no time is `left`.
    pub fn lock_in_time(
        &self,
        changed: &Signal,
        left: impl Fn() -> Duration,
        mut is_ready: impl FnMut(&mut T) -> bool,
    ) -> Option<Guard<'_, T>> {
        loop {
            let mut guard = self.lock();
            if is_ready(&mut guard) {
                return Some(guard);
            }
            let left = Some(left()).filter(|left| !left.is_zero())?;
            let seen = changed.0.fetch_or(Signal::AWAITED, Relaxed) | Signal::AWAITED;
            drop(guard);
            changed.futex(libc::FUTEX_WAIT, seen, left);
        }
    }
}

impl<T> Deref for Guard<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Guard<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

/// A condition variable. A `Condvar` will not do, since it takes its mutex back with no [`Delay`].
///
/// The word is a count of wake-ups above one flag. The mutex orders a waiter's flag before the change that it awaits.
#[derive(Default)]
pub struct Signal(AtomicU32);

impl Signal {
    const AWAITED: u32 = 1;

    pub const fn new() -> Self {
        Self(AtomicU32::new(0))
    }

    pub fn is_awaited(&self) -> bool {
        self.0.load(Relaxed) & Self::AWAITED != 0
    }

    #[inline(never)]
    pub fn notify_all(&self) {
        let advance = |word: u32| (word & Self::AWAITED != 0).then(|| word.wrapping_add(1));
        if self.0.fetch_update(Relaxed, Relaxed, advance).is_ok() {
            self.futex(libc::FUTEX_WAKE, i32::MAX as u32, Duration::ZERO);
        }
    }

    /// Wakes `count` waiters, if there are so many. The flag stays, for the rest.
    pub fn notify(&self, count: usize) {
        if count > 0 {
            self.0.fetch_add(2, Relaxed);
            self.futex(libc::FUTEX_WAKE, count.min(i32::MAX as usize) as u32, Duration::ZERO);
        }
    }

    fn futex(&self, operation: i32, value: u32, limit: Duration) {
        let seconds = limit.as_secs().min(i32::MAX as u64) as i64;
        let limit = libc::timespec { tv_sec: seconds, tv_nsec: limit.subsec_nanos().into() };
        // SAFETY: both pointers are valid. A wait may end early, and its caller then looks again.
        unsafe { libc::syscall(libc::SYS_futex, self.0.as_ptr(), operation | libc::FUTEX_PRIVATE_FLAG, value, &limit) };
    }
}
