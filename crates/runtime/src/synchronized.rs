//! `@synchronized`: a recursive lock for any address.
//!
//! A monitor exists only while a thread holds it, so an object pays nothing afterwards and its
//! deallocation has nothing to clear.
//!
//! # Concurrency
//!
//! Each stripe of addresses has a gate and a table. A thread enters an open gate by putting the address in it, and
//! keeps the depth in one of its few notes. So entering and leaving are each one compare-and-swap. If the gate or the
//! note is taken, it closes the gate, under the table's lock, and moves any monitor there to the table. The gate is
//! closed for exactly as long as the table has an entry.

use crate::sys::futex::Signal;
use crate::sys::lock::{Rank, RawLock, Striped, stripe_of};
use crate::sys::small_map::SmallMap;
use crate::sys::thread::{HeldMonitor, Thread};
use objarc_abi::atomic::AtomicUsize;
use objarc_abi::hint::{likely, unlikely};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

const STRIPES: usize = 256;

const OPEN: usize = 0;
/// Neither an address nor a tagged pointer.
const CLOSED: usize = 8;

#[repr(align(64))]
struct Gate {
    state: AtomicUsize,
    /// The stripe's monitors share this, so a wake-up is for all who sleep on one.
    signal: Signal,
}

#[inline(always)]
fn gate(key: usize) -> &'static Gate {
    static GATES: [Gate; STRIPES] = [const { Gate { state: AtomicUsize::new(OPEN), signal: Signal::new() } }; STRIPES];
    &GATES[stripe_of::<STRIPES>(key)]
}

/// Where this thread notes that it has entered `key` at a gate.
#[inline(always)]
fn note(key: usize) -> &'static HeldMonitor {
    let notes = &Thread::current().monitors;
    &notes[stripe_of::<STRIPES>(key) % notes.len()]
}

#[derive(Default)]
struct Monitor {
    /// The id of the thread that holds it, or [`ENTERED_AT_GATE`].
    owner: usize,
    depth: usize,
    /// How often a thread has gone to sleep on its signal.
    sleeps: usize,
}

/// Stands for the one thread that has a note of the monitor.
const ENTERED_AT_GATE: usize = usize::MAX;

static TABLES: Striped<SmallMap<Monitor>, { Rank::Monitors as u8 }, STRIPES> = Striped::new();

pub fn raw_locks() -> impl Iterator<Item = &'static RawLock> {
    TABLES.raw_locks()
}

/// `key` is an address or a tagged pointer.
#[inline(always)]
pub fn enter(key: usize) {
    let note = note(key);
    if unlikely(note.key.get() == key) {
        note.reentries.update(|count| count + 1);
    } else if unlikely(!try_gate(key, note)) {
        enter_slowly(key);
    }
}

#[inline(always)]
fn try_gate(key: usize, note: &HeldMonitor) -> bool {
    // Acquire: pairs with each opening of the gate.
    let has_entered = note.key.get() == 0 && gate(key).state.compare_exchange(OPEN, key, Acquire, Relaxed).is_ok();
    if has_entered {
        note.key.set(key);
    }
    has_entered
}

#[inline(never)]
fn enter_slowly(key: usize) {
    let try_enter = || TABLES.with(key, |table| try_table(table, key).is_ok());
    // Most sections are short, so a brief spin usually saves both threads a system call.
    for spins in (4..9).map(|round| 1 << round) {
        match gate(key).state.load(Relaxed) {
            OPEN if try_gate(key, note(key)) => return,
            // Leaving the gate as it is lets its holder out quickly.
            held if held == key => {}
            _ if try_enter() => return,
            _ => {}
        }
        (0..spins).for_each(|_| std::hint::spin_loop());
    }
    while let Some(ticket) = TABLES.with(key, |table| {
        try_table(table, key).err().map(|monitor| {
            monitor.sleeps += 1;
            gate(key).signal.ticket()
        })
    }) {
        gate(key).signal.wait(ticket);
    }
}

/// Fails with the monitor if another thread holds it.
#[inline(always)]
fn try_table(table: &mut SmallMap<Monitor>, key: usize) -> Result<(), &mut Monitor> {
    if table.is_empty() {
        // Acquire: pairs with an opening that took no lock.
        let held = gate(key).state.swap(CLOSED, Acquire);
        if held != OPEN {
            *table.get_or_default(held) = Monitor { owner: ENTERED_AT_GATE, depth: 1, sleeps: 0 };
        }
    }
    let (monitor, thread) = (table.get_or_default(key), Thread::current().id());
    if monitor.owner != 0 && monitor.owner != thread {
        return Err(monitor);
    }
    monitor.owner = thread;
    monitor.depth += 1;
    Ok(())
}

/// Returns false if this thread does not hold the monitor.
#[inline(always)]
pub fn exit(key: usize) -> bool {
    let note = note(key);
    if unlikely(note.key.get() != key) {
        return exit_table(key, None);
    }
    if unlikely(note.reentries.get() != 0) {
        note.reentries.update(|count| count - 1);
        return true;
    }
    note.key.set(0);
    // Release: the next holder sees what this one did.
    likely(gate(key).state.compare_exchange(key, OPEN, Release, Relaxed).is_ok())
        || exit_table(key, Some(ENTERED_AT_GATE))
}

#[inline(never)]
fn exit_table(key: usize, stand_in: Option<usize>) -> bool {
    let owner = stand_in.unwrap_or_else(|| Thread::current().id());
    let has_sleepers = TABLES.with(key, |table| {
        let monitor = table.get(key).filter(|monitor| monitor.owner == owner)?;
        if monitor.depth > 1 {
            monitor.depth -= 1;
            return Some(false);
        }
        let has_sleepers = monitor.sleeps != 0;
        table.remove(key);
        if table.is_empty() {
            // Release: the next holder may take no lock.
            gate(key).state.store(OPEN, Release);
        }
        Some(has_sleepers)
    });
    if unlikely(has_sleepers == Some(true)) {
        gate(key).signal.wake_all();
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
