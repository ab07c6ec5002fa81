//! Puts a run loop's thread to sleep until a deadline, another thread or the main queue needs it.

use super::Moment;
use crate::prelude::*;
use std::io::Error;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::ptr;

pub struct Waker(OwnedFd);

impl Waker {
    pub fn new() -> Self {
        // SAFETY: a descriptor that `eventfd` returns is ours.
        unsafe {
            match libc::eventfd(0, libc::EFD_CLOEXEC | libc::EFD_NONBLOCK) {
                -1 => raise!(NSGenericException, "a run loop cannot wait: {}", Error::last_os_error()),
                descriptor => Self(OwnedFd::from_raw_fd(descriptor)),
            }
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
