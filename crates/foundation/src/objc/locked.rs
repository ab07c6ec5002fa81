//! The cell for state that any thread may change at any time.

use std::sync::{Condvar, Mutex, MutexGuard};

/// A mutex that an exception does not poison. Send no message and release no object while it is held.
#[derive(Default)]
pub struct Locked<T>(Mutex<T>);

impl<T> Locked<T> {
    pub const fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    #[inline]
    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    /// For [`State::references`](super::class::State::references), which must not block.
    pub fn peek(&self, read: impl FnOnce(&T)) {
        if let Ok(value) = self.0.try_lock() {
            read(&value);
        }
    }

    /// Stores `value`, and returns the old one to be dropped outside the lock.
    pub fn replace(&self, value: T) -> T {
        std::mem::replace(&mut self.lock(), value)
    }

    /// Takes the lock once `is_ready`. Whoever makes that so must notify `changed`.
    pub fn lock_when(&self, changed: &Condvar, mut is_ready: impl FnMut(&T) -> bool) -> MutexGuard<'_, T> {
        changed.wait_while(self.lock(), |value| !is_ready(value)).unwrap_or_else(|poisoned| poisoned.into_inner())
    }
}
