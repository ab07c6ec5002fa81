//! `@synchronized`: a recursive lock for any address.
//!
//! A monitor exists only while a thread holds it or waits for it, so an object pays nothing afterwards and its
//! deallocation has nothing to clear.

use crate::sys::futex::Signal;
use crate::sys::lock::{Rank, RawLock, Striped};
use crate::sys::small_map::SmallMap;
use crate::sys::thread::Thread;
use std::sync::Arc;

#[derive(Default)]
struct Monitor {
    /// A thread's id, or zero.
    owner: usize,
    depth: usize,
    /// How many threads sleep on `signal`, or have been woken and not yet entered.
    waiters: usize,
    signal: Option<Arc<Signal>>,
}

static MONITORS: Striped<SmallMap<Monitor>, { Rank::Monitors as u8 }, 256> = Striped::new();

pub fn raw_locks() -> impl Iterator<Item = &'static RawLock> {
    MONITORS.raw_locks()
}

impl Monitor {
    #[inline(always)]
    fn try_enter(&mut self) -> bool {
        let thread = Thread::current().id();
        let is_ours = self.owner == 0 || self.owner == thread;
        if is_ours {
            self.owner = thread;
            self.depth += 1;
        }
        is_ours
    }
}

/// `key` is any address but zero.
#[inline(always)]
pub fn enter(key: usize) {
    if !MONITORS.with(key, |monitors| monitors.get_or_default(key).try_enter()) {
        wait_to_enter(key);
    }
}

#[cold]
#[inline(never)]
fn wait_to_enter(key: usize) {
    // Most sections are short, so a brief spin usually saves both threads a system call.
    for spins in (4..9).map(|round| 1 << round) {
        (0..spins).for_each(|_| std::hint::spin_loop());
        if MONITORS.with(key, |monitors| monitors.get_or_default(key).try_enter()) {
            return;
        }
    }
    let mut is_counted = 0;
    while let Some((signal, ticket)) = MONITORS.with(key, |monitors| {
        let monitor = monitors.get_or_default(key);
        monitor.waiters -= std::mem::replace(&mut is_counted, 1);
        (!monitor.try_enter()).then(|| {
            monitor.waiters += 1;
            let signal = monitor.signal.get_or_insert_default();
            (Arc::clone(signal), signal.ticket())
        })
    }) {
        signal.wait(ticket);
    }
}

/// Returns false if this thread does not hold the monitor.
#[inline(always)]
pub fn exit(key: usize) -> bool {
    let waiters = MONITORS.with(key, |monitors| {
        let monitor = monitors.get(key).filter(|monitor| monitor.owner == Thread::current().id())?;
        monitor.depth -= 1;
        if monitor.depth == 0 {
            monitor.owner = 0;
            if monitor.waiters > 0 {
                return Some(monitor.signal.clone());
            }
            monitors.remove(key);
        }
        Some(None)
    });
    if let Some(Some(signal)) = &waiters {
        signal.wake(1);
    }
    waiters.is_some()
}

/// Runs `work`, which may be user code, inside the monitor for `key`.
pub fn within<R>(key: usize, work: impl FnOnce() -> R) -> R {
    struct Exit(usize);
    impl Drop for Exit {
        fn drop(&mut self) {
            exit(self.0);
        }
    }
    enter(key);
    let _exit = Exit(key);
    work()
}
