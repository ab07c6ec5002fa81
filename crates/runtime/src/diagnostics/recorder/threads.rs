//! What the recorder keeps for each thread, and the list of threads.

use super::RANK;
use super::pools::PoolState;
use super::quarantine::Batch;
use super::stacks::{Recent, StackId};
use super::walk::Trace;
use crate::diagnostics::settings;
use crate::sys::hash::{self, Set};
use crate::sys::lock::{Lock, RawLock};
use crate::sys::thread::{ExitHook, Thread};
use crate::sys::{pages, stack};
use std::ffi::c_void;
use std::ops::Range;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

pub struct State {
    thread: &'static Thread,
    pub stack: Range<usize>,
    pub recent: Recent,
    pub dead: Batch,
    pub pools: PoolState,
    serials: Range<u32>,
}

struct Threads {
    running: Vec<NonNull<State>>,
    /// libc keeps a finished thread's stack for the next thread, stale pointers and all.
    finished_stacks: Set<Range<usize>>,
}

// SAFETY: another thread's state is read only while that thread is stopped.
unsafe impl Send for Threads {}

static THREADS: Lock<Threads, RANK> = Lock::new(Threads { running: Vec::new(), finished_stacks: hash::set() });
static RETIRE: ExitHook = ExitHook::new(retire);

pub fn raw_lock() -> &'static RawLock {
    THREADS.raw()
}

/// Calls `work` with this thread's state. It must run no user code, and raise no event.
#[inline(always)]
pub fn with<R>(work: impl FnOnce(&mut State) -> R) -> R {
    let state = NonNull::new(Thread::current().observed.get().cast());
    // SAFETY: the state is this thread's, and `work` does not come back here.
    work(unsafe { state.unwrap_or_else(enrol).as_mut() })
}

#[cold]
fn enrol() -> NonNull<State> {
    let thread = Thread::current();
    let stack = stack::own_stack().map_or(0..0, |(bottom, size)| bottom..bottom + size);
    let (recent, dead, pools) = Default::default();
    let state = State { thread, stack, recent, dead, pools, serials: 0..0 };
    let state = NonNull::from(Box::leak(Box::new(state)));
    thread.observed.set(state.as_ptr().cast());
    THREADS.lock().running.push(state);
    RETIRE.request();
    state
}

extern "C" fn retire(_: *mut c_void) {
    // The thread's pools are drained by another hook, whose events need the state.
    if !Thread::current().pool_end.get().is_null() {
        return RETIRE.request();
    }
    let Some(state) = NonNull::new(Thread::current().observed.take().cast::<State>()) else { return };
    THREADS.lock().running.retain(|&other| other != state);
    // SAFETY: `enrol` boxed the state, and nothing refers to it now.
    let mut state = unsafe { Box::from_raw(state.as_ptr()) };
    state.dead.hand_in();
    THREADS.lock().finished_stacks.insert(state.stack);
}

/// The next batch of serial numbers starts here.
static NEXT_SERIAL: AtomicU32 = AtomicU32::new(0);
/// Batches from before this are out of date.
static EPOCH: AtomicU32 = AtomicU32::new(0);

/// Returns a serial number that only objects made from now on reach.
pub fn new_epoch() -> u32 {
    let epoch = NEXT_SERIAL.load(Relaxed);
    EPOCH.store(epoch, Relaxed);
    epoch
}

impl State {
    #[inline]
    pub fn next_serial(&mut self) -> u32 {
        const BATCH: u32 = 256;
        if self.serials.is_empty() || self.serials.start < EPOCH.load(Relaxed) {
            let start = NEXT_SERIAL.fetch_add(BATCH, Relaxed);
            self.serials = start..start.saturating_add(BATCH);
        }
        self.serials.next().unwrap_or(u32::MAX)
    }

    /// Numbers the current stack, together with a dead object's `class`.
    #[inline(always)]
    pub fn here(&mut self, class: usize) -> StackId {
        if settings::get().records {
            self.recent.number(Trace::here(&self.stack).frames(), class)
        } else {
            self.recent.number(&[], class)
        }
    }
}

/// In the child of a `fork`, only the calling thread is left.
pub fn reset_after_fork() {
    let own = Thread::current().observed.get().cast();
    THREADS.lock().running.retain(|state| state.as_ptr() == own);
}

/// The threads, as the copy that makes a snapshot sees them.
#[derive(Clone, Copy)]
pub struct Frozen(&'static Threads);

impl Frozen {
    /// # Safety
    /// The process must have no other thread, and never again record anything.
    pub unsafe fn get() -> Self {
        let threads: *const Threads = &*THREADS.lock();
        // SAFETY: the caller's promise.
        Self(unsafe { &*threads })
    }

    pub fn running(self) -> impl Iterator<Item = (&'static Thread, &'static PoolState)> {
        // SAFETY: a state lives until it leaves the list.
        let states = self.0.running.iter().map(|state| unsafe { state.as_ref() });
        // A thread that made objects in its last destructor had no chance to retire, and its storage may be gone.
        let is_there = |state: &&State| {
            pages::is_mapped(std::ptr::from_ref(state.thread).addr())
                && std::ptr::eq(state.thread.observed.get().cast(), *state)
        };
        states.filter(is_there).map(|state| (state.thread, &state.pools))
    }

    pub fn finished_stacks(self) -> impl Iterator<Item = &'static Range<usize>> {
        self.0.finished_stacks.iter()
    }
}
