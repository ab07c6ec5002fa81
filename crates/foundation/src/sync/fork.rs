//! Makes `fork` wait until no thread is in the middle of changing shared state.
//!
//! Foundation has a lock in each timer, queue and cache, so `fork` cannot take them all. Instead, a thread holds a
//! [`Delay`] along with any of them. That is a read lock on one of a few gates, and `fork` write-locks every gate.

use std::cell::{Cell, RefCell};
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

/// Threads take turns among the gates, and so seldom share a cache line.
#[repr(align(64))]
struct Gate(RwLock<()>);

static GATES: [Gate; 16] = [const { Gate(RwLock::new(())) }; _];
static GENERATION: AtomicUsize = AtomicUsize::new(0);

// None of these has a destructor, so they serve a thread to its very end.
thread_local! {
    static GATE: &'static Gate = {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        &GATES[NEXT.fetch_add(1, Relaxed) % GATES.len()]
    };
    static DELAYS: Cell<usize> = const { Cell::new(0) };
    static ENTERED: ManuallyDrop<Cell<Option<RwLockReadGuard<'static, ()>>>> = const { ManuallyDrop::new(Cell::new(None)) };
    static CLOSED: ManuallyDrop<RefCell<Vec<RwLockWriteGuard<'static, ()>>>> = const { ManuallyDrop::new(RefCell::new(Vec::new())) };
}

/// Holds up any `fork` while it lives. Its holder must not run the program's code, or wait for another thread to.
pub struct Delay(PhantomData<*const ()>);

#[inline(never)]
pub fn delay() -> Delay {
    // A second read lock would wait behind a `fork` that waits for the first.
    if DELAYS.replace(DELAYS.get() + 1) == 0 {
        let gate = GATE.with(|gate| *gate);
        ENTERED.with(|entered| entered.set(Some(gate.0.read().unwrap_or_else(PoisonError::into_inner))));
    }
    Delay(PhantomData)
}

impl Drop for Delay {
    #[inline(never)]
    fn drop(&mut self) {
        if DELAYS.replace(DELAYS.get() - 1) == 1 {
            ENTERED.with(|entered| entered.set(None));
        }
    }
}

/// A number that is higher in a child than in its parent. State that counts on other threads compares it.
pub fn generation() -> usize {
    GENERATION.load(Relaxed)
}

extern "C" fn close() {
    CLOSED.with(|closed| {
        closed.replace(GATES.iter().map(|gate| gate.0.write().unwrap_or_else(PoisonError::into_inner)).collect())
    });
}

extern "C" fn open() {
    CLOSED.with(|closed| closed.take());
}

extern "C" fn open_in_child() {
    GENERATION.fetch_add(1, Relaxed);
    open()
}

/// Call this after the runtime has started: handlers that register later run earlier, and a delay's holder may be
/// waiting for one of the runtime's locks.
pub fn install_handlers() {
    // SAFETY: the library is never unloaded.
    unsafe { libc::pthread_atfork(Some(close), Some(open), Some(open_in_child)) };
}
