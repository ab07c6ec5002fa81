//! Each thread's few freed blocks of the commonest sizes, which the next objects of those sizes reuse without a call.

use super::purge;
use super::thread::{ExitHook, Thread};
use libmimalloc_sys as mi;
use objarc_abi::hint::{likely, usually};
use std::cell::Cell;
use std::ffi::c_void;
use std::ptr::NonNull;

const STEP: usize = 8;
const CLASSES: usize = 16;
/// No two objects start closer together than this.
const LEAST_SIZE: usize = 16;
/// How many blocks of each size a thread keeps. Each may hold a page of the heap in use.
const LIMIT: u8 = 64;

/// A size of 16, 24, … or 128 bytes. A block whose size is a multiple of 16 is aligned to 16.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SizeClass(usize);

impl SizeClass {
    #[inline(always)]
    pub fn of(size: usize) -> Option<Self> {
        (size.wrapping_sub(1) < CLASSES * STEP).then(|| Self((size.max(LEAST_SIZE) - 1) / STEP))
    }

    #[inline(always)]
    pub fn bytes(self) -> usize {
        (self.0 + 1) * STEP
    }

    /// Zeroes a block of this size. `memset` would take longer to choose how.
    ///
    /// # Safety
    /// The block must be the caller's.
    #[inline(always)]
    pub unsafe fn zero(self, block: NonNull<u8>) {
        // SAFETY: two runs of at most this size cover the block from its ends.
        let from_both_ends = |length| unsafe {
            block.write_bytes(0, length);
            block.add(self.bytes() - length).write_bytes(0, length);
        };
        from_both_ends(16);
        if !likely(self.bytes() <= 32) {
            if self.bytes() <= 64 { from_both_ends(32) } else { from_both_ends(64) }
        }
    }
}

type Link = Option<NonNull<u8>>;

/// Part of [`Thread`], so it starts as zeros.
#[repr(C)]
pub struct Recycled {
    /// Each block's first word links to the next.
    newest: [Cell<Link>; CLASSES],
    counts: [Cell<u8>; CLASSES],
    /// Zero until the thread has arranged to free the blocks when it exits, and again once it has.
    limit: Cell<u8>,
    has_started: Cell<bool>,
}

#[inline(always)]
pub fn take(class: SizeClass) -> Link {
    let recycled = &Thread::current().recycled;
    let block = usually(recycled.newest[class.0 % CLASSES].get())?;
    // SAFETY: the block is free, and holds a link.
    recycled.newest[class.0 % CLASSES].set(unsafe { block.cast().read() });
    recycled.counts[class.0 % CLASSES].update(|count| count.wrapping_sub(1));
    Some(block)
}

/// # Safety
/// `block` must be mimalloc's, have at least this size, and not be used again.
#[inline(always)]
pub unsafe fn give(class: SizeClass, block: NonNull<u8>) {
    let recycled = &Thread::current().recycled;
    let count = recycled.counts[class.0 % CLASSES].get();
    // SAFETY: the caller's promise.
    unsafe {
        if !likely(count < recycled.limit.get()) {
            return overflow(class, block);
        }
        block.cast().write(recycled.newest[class.0 % CLASSES].replace(Some(block)));
    }
    recycled.counts[class.0 % CLASSES].set(count + 1);
}

#[inline(never)]
unsafe fn overflow(class: SizeClass, block: NonNull<u8>) {
    static FREE_AT_EXIT: ExitHook = ExitHook::new(free_all);
    let recycled = &Thread::current().recycled;
    if !likely(recycled.has_started.get()) {
        recycled.has_started.set(true);
        recycled.limit.set(LIMIT);
        FREE_AT_EXIT.request();
    }
    purge::note_freed(class.bytes());
    // SAFETY: the block is mimalloc's, and free.
    unsafe { mi::mi_free(block.as_ptr().cast()) };
}

extern "C" fn free_all(_: *mut c_void) {
    Thread::current().recycled.limit.set(0);
    for block in (0..CLASSES).flat_map(|class| std::iter::from_fn(move || take(SizeClass(class)))) {
        // SAFETY: the block is mimalloc's, and free.
        unsafe { mi::mi_free(block.as_ptr().cast()) };
    }
}
