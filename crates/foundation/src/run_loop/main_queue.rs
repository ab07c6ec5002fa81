//! libdispatch's main queue, through the two functions that libdispatch exports for a run loop to serve it.

use crate::sync::Once;
use std::cell::Cell;
use std::ffi::c_void;
use std::os::fd::RawFd;
use std::{mem, ptr};

type Drain = unsafe extern "C-unwind" fn(*mut c_void);

pub struct MainQueue {
    /// An eventfd, which libdispatch signals when the queue has work.
    pub event: RawFd,
    drain: Drain,
}

thread_local!(static IS_DRAINING: Cell<bool> = const { Cell::new(false) });

impl MainQueue {
    /// `None` without libdispatch, and inside one of the queue's blocks, since the queue is serial.
    pub fn to_serve() -> Option<&'static Self> {
        static QUEUE: Once<Option<MainQueue>> = Once::new();
        QUEUE.get_or_init(Self::find).as_ref().filter(|_| !IS_DRAINING.get())
    }

    fn find() -> Option<Self> {
        // SAFETY: those are the functions' signatures.
        unsafe {
            let handle = libc::dlsym(libc::RTLD_DEFAULT, c"_dispatch_get_main_queue_handle_4CF".as_ptr());
            let drain = libc::dlsym(libc::RTLD_DEFAULT, c"_dispatch_main_queue_callback_4CF".as_ptr());
            let handle = mem::transmute::<*mut c_void, Option<unsafe extern "C" fn() -> RawFd>>(handle)?;
            Some(Self { drain: mem::transmute::<*mut c_void, Option<Drain>>(drain)?, event: handle() })
        }
    }

    pub fn drain(&self) {
        IS_DRAINING.set(true);
        // SAFETY: this is the main thread, and the argument is unused.
        unsafe { (self.drain)(ptr::null_mut()) };
        IS_DRAINING.set(false);
    }
}
