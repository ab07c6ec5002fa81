//! Gives memory back to the kernel after a burst.
//!
//! mimalloc does so only some seconds later, and only if the program is still using it then. So each thread keeps a
//! rough balance of what it has freed, and asks for a purge as that grows. A program that takes the memory again at
//! once is left to mimalloc's own timing, since it would pay for the page faults each time round.

use super::thread::Thread;
use objarc_abi::hint::unlikely;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

/// How far a thread's balance moves before it counts as a change in the heap's size.
const STEP: isize = 1 << 20;
/// A pause of this many milliseconds ends a burst of freeing.
const PAUSE: u64 = 1000;

static LAST_SHRUNK_AT: AtomicU64 = AtomicU64::new(0);
static HAS_REGROWN: AtomicBool = AtomicBool::new(false);
static STEPS_IN_BURST: AtomicUsize = AtomicUsize::new(0);

#[inline(always)]
pub fn note_allocated(size: usize) {
    let balance = &Thread::current().freed_balance;
    balance.update(|balance| balance.wrapping_sub_unsigned(size));
    if unlikely(balance.get() < -STEP) {
        balance.set(0);
        HAS_REGROWN.store(true, Relaxed);
    }
}

#[inline(always)]
pub fn note_freed(size: usize) {
    let balance = &Thread::current().freed_balance;
    balance.update(|balance| balance.wrapping_add_unsigned(size));
    if unlikely(balance.get() > STEP) {
        balance.set(0);
        shrink();
    }
}

#[cold]
#[inline(never)]
fn shrink() {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is writable.
    unsafe { libc::clock_gettime(libc::CLOCK_MONOTONIC_COARSE, &raw mut time) };
    let now = time.tv_sec as u64 * 1000 + time.tv_nsec as u64 / 1_000_000;
    if now.saturating_sub(LAST_SHRUNK_AT.swap(now, Relaxed)) > PAUSE {
        HAS_REGROWN.store(false, Relaxed);
        STEPS_IN_BURST.store(0, Relaxed);
    }
    // A purge visits every page of the thread, so purges space out as a burst goes on.
    let steps = STEPS_IN_BURST.fetch_add(1, Relaxed) + 1;
    if steps.is_multiple_of((steps / 64).next_power_of_two().max(2)) {
        purge();
    }
}

/// Call this after freeing `size` bytes in one go, so that the last of them need not wait for more.
pub fn note_burst_ended(size: usize) {
    if size > 2 * STEP.unsigned_abs() {
        purge();
    }
}

fn purge() {
    if !HAS_REGROWN.load(Relaxed) {
        // SAFETY: this may be called at any time outside mimalloc.
        unsafe { libmimalloc_sys::mi_collect(true) };
    }
}
