//! Puts a run loop's thread to sleep until a deadline, another thread or the main queue needs it.

use crate::moment::Moment;
use crate::prelude::*;
use crate::sync::fork;
use std::io::Error;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::ptr;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// An eventfd, and the generation of the process that made it.
pub struct Waker(OwnedFd, AtomicUsize);

fn new_event() -> OwnedFd {
    // SAFETY: a descriptor that `eventfd` returns is ours.
    unsafe {
        match libc::eventfd(0, libc::EFD_CLOEXEC | libc::EFD_NONBLOCK) {
            -1 => raise!(NSGenericException, "a run loop cannot wait: {}", Error::last_os_error()),
            descriptor => OwnedFd::from_raw_fd(descriptor),
        }
    }
}

impl Waker {
    pub fn new() -> Self {
        Self(new_event(), fork::generation().into())
    }

    /// The child of a `fork` needs an event of its own, or it would take its parent's wake-ups.
    pub fn leave_parent(&self) {
        if self.1.swap(fork::generation(), Relaxed) != fork::generation() {
            // SAFETY: both descriptors are ours, and the second stays open.
            unsafe { libc::dup3(new_event().as_raw_fd(), self.0.as_raw_fd(), libc::O_CLOEXEC) };
        }
    }

    /// Ends the present sleep, or the next.
    pub fn wake(&self) {
        // SAFETY: the descriptor is open. The write fails only if a wake-up is already pending.
        unsafe { libc::eventfd_write(self.0.as_raw_fd(), 1) };
    }

    /// Returns whether `event`, another eventfd, was signalled. The sleep may end early.
    pub fn sleep(&self, until: Moment, event: Option<RawFd>) -> bool {
        let mut watched =
            [self.0.as_raw_fd(), event.unwrap_or(-1)].map(|fd| libc::pollfd { fd, events: libc::POLLIN, revents: 0 });
        let left = until.remaining();
        let timeout = libc::timespec { tv_sec: left.as_secs() as i64, tv_nsec: left.subsec_nanos().into() };
        // SAFETY: the pointers are valid, and only a descriptor that is ready is read.
        unsafe {
            libc::ppoll(watched.as_mut_ptr(), 2, &timeout, ptr::null());
            watched.map(|watched| watched.revents & libc::POLLIN != 0 && libc::eventfd_read(watched.fd, &mut 0) == 0)[1]
        }
    }
}
