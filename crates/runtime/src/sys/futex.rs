//! Sleeping until another thread says so.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// A condition variable for state that a [`Lock`](super::lock::Lock) guards. Take a [`Signal::ticket`] under the lock,
/// and wait after unlocking.
pub struct Signal(AtomicU32);

impl Signal {
    pub const fn new() -> Self {
        Self(AtomicU32::new(0))
    }

    pub fn ticket(&self) -> u32 {
        self.0.load(Relaxed)
    }

    /// Sleeps unless there has been a wake-up since the ticket was taken. It may return early.
    pub fn wait(&self, ticket: u32) {
        #[cfg(loom)]
        while self.ticket() == ticket && objarc_abi::atomic::model::yield_now() {}
        self.call(libc::FUTEX_WAIT, ticket);
    }

    pub fn wake_all(&self) {
        self.0.fetch_add(1, Relaxed);
        self.call(libc::FUTEX_WAKE, i32::MAX as u32);
    }

    fn call(&self, operation: i32, value: u32) {
        let no_timeout = std::ptr::null::<libc::timespec>();
        // SAFETY: the kernel only reads the word.
        unsafe {
            libc::syscall(libc::SYS_futex, self.0.as_ptr(), operation | libc::FUTEX_PRIVATE_FLAG, value, no_timeout)
        };
    }
}
