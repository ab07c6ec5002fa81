//! `@synchronized`: a recursive lock for any address.
//!
//! A monitor exists only while a thread holds it, so an object pays nothing afterwards and its
//! deallocation has nothing to clear.

use crate::sys::futex::Signal;
use crate::sys::hash::hash_of;
use crate::sys::lock::{Rank, RawLock, Striped};
use crate::sys::small_map::SmallMap;
use crate::sys::thread::Thread;
use objarc_abi::hint::{likely, unlikely, usually};

#[derive(Default)]
struct Monitor {
    /// The id of the thread that holds it.
    owner: usize,
    depth: usize,
    /// How often a thread has gone to sleep on its signal.
    sleeps: usize,
}

/// Monitors share these, so a wake-up is for all who sleep on one.
fn signal(key: usize) -> &'static Signal {
    static SIGNALS: [Signal; 256] = [const { Signal::new() }; 256];
    &SIGNALS[hash_of(key) as usize % SIGNALS.len()]
}

static MONITORS: Striped<SmallMap<Monitor>, { Rank::Monitors as u8 }, 256> = Striped::new();

pub fn raw_locks() -> impl Iterator<Item = &'static RawLock> {
    MONITORS.raw_locks()
}

impl Monitor {
    #[inline(always)]
    fn try_enter(&mut self) -> bool {
        let thread = Thread::current().id();
        let is_ours = likely(self.owner == 0) || self.owner == thread;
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
    while let Some(ticket) = MONITORS.with(key, |monitors| {
        let monitor = monitors.get_or_default(key);
        (!monitor.try_enter()).then(|| {
            monitor.sleeps += 1;
            signal(key).ticket()
        })
    }) {
        signal(key).wait(ticket);
    }
}

/// Returns false if this thread does not hold the monitor.
#[inline(always)]
pub fn exit(key: usize) -> bool {
    let has_sleepers = MONITORS.with(
        key,
        #[inline(always)]
        |monitors| {
            let monitor = usually(monitors.get(key).filter(|monitor| monitor.owner == Thread::current().id()))?;
            if unlikely(monitor.depth > 1) {
                monitor.depth -= 1;
                return Some(false);
            }
            let has_sleepers = monitor.sleeps != 0;
            monitors.remove(key);
            Some(has_sleepers)
        },
    );
    if unlikely(has_sleepers == Some(true)) {
        signal(key).wake_all();
    }
    has_sleepers.is_some()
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
