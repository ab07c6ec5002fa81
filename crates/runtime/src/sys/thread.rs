//! The runtime's state for one thread.
//!
//! It lives in initial-exec TLS, one addition away, because `thread_local!` in a shared library calls
//! `__tls_get_addr`. It starts as zeros and has no destructor, so it is usable at every point of a thread's life.

use super::size_class::CLASSES;
use std::cell::Cell;
use std::ffi::c_void;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[repr(C)]
pub struct Thread {
    /// The next free entry in the hot autorelease page, or null.
    pub pool_top: Cell<*mut *mut c_void>,
    /// The end of that page for the fast paths. It is null while an observer watches pools, so that they all fail.
    pub pool_limit: Cell<*mut *mut c_void>,
    /// The start of the first page. Only valgrind reads it, which takes a page without one for a possible leak.
    pub pool_first: Cell<*mut c_void>,
    /// The address to which the newest pool entry was returned, while a claim may still take it.
    pub handoff_site: Cell<usize>,
    /// The end of the hot page.
    pub pool_end: Cell<*mut *mut c_void>,
    /// The lowest address of the current stack.
    pub stack_bottom: Cell<usize>,
    /// The complement of the room to keep free above it, so that a new thread finds its stack low.
    pub stack_reserve_complement: Cell<usize>,
    /// While deallocation runs on a spare stack, the objects that wait for room.
    pub deferred: Cell<*mut c_void>,
    pub recycled: Recycled,
    /// Roughly how many more bytes the thread has freed than allocated, of late.
    pub freed_balance: Cell<isize>,
    /// The weak handles that this thread has made most recently, by their objects' addresses.
    pub weak_handles: [Cell<usize>; 8],
    pub monitors: [HeldMonitor; 4],
    /// Zero until it is first asked for.
    id: Cell<usize>,
    /// What the observer keeps for this thread.
    pub observed: Cell<*mut c_void>,
    /// The slot that the older look-up functions return.
    pub slot: Cell<[usize; 6]>,
    pub stack_knowledge: Cell<StackKnowledge>,
    /// One bit for each rank of lock that this thread holds. Only debug builds keep it.
    pub ranks_held: Cell<u32>,
}

/// A `@synchronized` that the thread has entered without a lock, if `key` is not zero.
pub struct HeldMonitor {
    pub key: Cell<usize>,
    pub reentries: Cell<usize>,
}

/// How far a thread has gone in finding out where its stack ends.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum StackKnowledge {
    #[expect(dead_code, reason = "a thread starts as zeros")]
    None = 0,
    FirstStretch,
    MainStretch,
    Measured,
}

/// The thread's freed blocks, by size class.
#[repr(C)]
pub struct Recycled {
    /// Each block's first word links to the next.
    pub(super) newest: [Cell<Option<NonNull<u8>>>; CLASSES],
    /// Zeros until the thread has arranged to free the blocks when it exits, and again once it has.
    pub(super) room: [Cell<u32>; CLASSES],
    pub(super) is_running: Cell<bool>,
    pub(super) has_ended: Cell<bool>,
}

std::arch::global_asm!(
    ".pushsection .tbss.objarc_thread,\"awT\",@nobits",
    ".p2align 6",
    ".globl objarc_thread",
    ".hidden objarc_thread",
    ".type objarc_thread,@object",
    ".size objarc_thread,{size}",
    "objarc_thread:",
    ".zero {size}",
    ".popsection",
    size = const size_of::<Thread>(),
);

impl Thread {
    #[inline(always)]
    pub fn current() -> &'static Self {
        #[cfg(loom)]
        if let Some(storage) = objarc_abi::atomic::model::thread_storage() {
            // SAFETY: as below.
            return unsafe { &*storage.cast() };
        }
        // SAFETY: zeros are a valid `Thread`, which is not `Sync`, so the reference cannot leave its thread.
        unsafe { &*super::arch::thread_storage().cast() }
    }

    /// A number that no other thread has had, and not zero. The address would not do: later threads reuse the storage.
    #[inline]
    pub fn id(&self) -> usize {
        static NEXT: AtomicUsize = AtomicUsize::new(1);
        if self.id.get() == 0 {
            self.id.set(NEXT.fetch_add(1, Relaxed));
        }
        self.id.get()
    }
}

/// A function to call as each thread that asks for it exits.
///
/// It uses a pthread key, because those destructors run after C++'s and Rust's, and run again if another destructor
/// asks again.
pub struct ExitHook {
    key: std::sync::OnceLock<libc::pthread_key_t>,
    function: extern "C" fn(*mut c_void),
}

impl ExitHook {
    pub const fn new(function: extern "C" fn(*mut c_void)) -> Self {
        Self { key: std::sync::OnceLock::new(), function }
    }

    /// Hooks run in the order in which they were first reserved or requested, and mimalloc has one too.
    pub fn reserve(&self) -> libc::pthread_key_t {
        *self.key.get_or_init(|| {
            let mut key = 0;
            // SAFETY: `key` is writable, and the library is never unloaded.
            if unsafe { libc::pthread_key_create(&raw mut key, Some(self.function)) } != 0 {
                super::fatal!("cannot make a pthread key: the process has used them all");
            }
            key
        })
    }

    pub fn request(&self) {
        // SAFETY: the key exists, and its value only has to be non-null.
        unsafe { libc::pthread_setspecific(self.reserve(), std::ptr::dangling()) };
    }
}
