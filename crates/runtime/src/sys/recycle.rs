//! Each thread's freed blocks of the commonest sizes, which the next objects of those sizes reuse without a call.
//!
//! A thread earns room for a block by taking one from the heap, so one that only frees keeps nothing.
//!
//! A block from another thread's page could share a cache line with that thread's objects for as long as it went round
//! here. So each reuse wears a little of the room away, which in time sends every block back to the heap.

use super::thread::{ExitHook, Thread};
use libmimalloc_sys as mi;
use objarc_abi::hint::likely;
use std::cell::Cell;
use std::ffi::c_void;
use std::ptr::NonNull;

const WORD: usize = size_of::<usize>();
/// No two objects start closer together than this.
const LEAST_SIZE: usize = 16;
const GREATEST_SIZE: usize = 128;
const CLASSES: usize = GREATEST_SIZE / WORD + 1;
/// How many bytes of each size a thread may keep: about what a core's cache holds.
const LIMIT: u32 = 1 << 20;
/// The room that a block takes. It gives back one less.
const ROOM: u32 = 256;

pub static EMPTY_AT_EXIT: ExitHook = ExitHook::new(end);

/// The size of a small block, in words, or else [`SizeClass::NONE`]. An even size is aligned to 16 bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SizeClass(usize);

impl SizeClass {
    /// A thread has no such blocks, and no room for one, so the fast paths need not test for it.
    pub const NONE: Self = Self(0);
    /// Covers [`Self::bits`].
    pub const MASK: usize = 31;

    #[inline(always)]
    pub fn of(size: usize, alignment: usize) -> Self {
        let is_small = size <= GREATEST_SIZE && alignment <= LEAST_SIZE;
        if is_small { Self(size.max(LEAST_SIZE).next_multiple_of(alignment.max(WORD)) / WORD) } else { Self::NONE }
    }

    /// # Safety
    /// The low bits of `word` must be from [`Self::bits`].
    #[inline(always)]
    pub unsafe fn from_bits(word: usize) -> Self {
        Self(word & Self::MASK)
    }

    #[inline(always)]
    pub fn bits(self) -> usize {
        self.0
    }

    #[inline(always)]
    pub fn bytes(self) -> usize {
        self.0 * WORD
    }

    #[inline(always)]
    fn index(self) -> usize {
        // SAFETY: every way to make a size class keeps it within the greatest size.
        unsafe { std::hint::assert_unchecked(self.0 < CLASSES) };
        self.0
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
    /// Zeros until the thread has arranged to free the blocks when it exits, and again once it has.
    room: [Cell<u32>; CLASSES],
    is_running: Cell<bool>,
    has_ended: Cell<bool>,
}

#[inline(always)]
pub fn take(class: SizeClass) -> Link {
    let recycled = &Thread::current().recycled;
    let block = recycled.newest[class.index()].get()?;
    // SAFETY: the block is free, and holds a link.
    recycled.newest[class.index()].set(unsafe { block.cast().read() });
    recycled.room[class.index()].update(|room| room.wrapping_add(ROOM - 1));
    Some(block)
}

/// Returns false if there is no room, and the block is still the caller's.
///
/// # Safety
/// `block` must be mimalloc's, have at least this size, and not be used again.
#[inline(always)]
pub unsafe fn give(class: SizeClass, block: NonNull<u8>) -> bool {
    let recycled = &Thread::current().recycled;
    let room = recycled.room[class.index()].get();
    if !likely(room >= ROOM) {
        return false;
    }
    recycled.room[class.index()].set(room - ROOM);
    // SAFETY: the caller's promise.
    unsafe { block.cast().write(recycled.newest[class.index()].replace(Some(block))) };
    true
}

/// Makes room for a block that the thread is about to take from the heap, because it has none of that size.
#[inline(always)]
pub fn earn_room(class: SizeClass) {
    #[cold]
    #[inline(never)]
    fn start(recycled: &Recycled) {
        if !recycled.has_ended.get() {
            recycled.is_running.set(true);
            EMPTY_AT_EXIT.request();
        }
    }
    let recycled = &Thread::current().recycled;
    let room = &recycled.room[class.index()];
    if !likely(recycled.is_running.get()) {
        start(recycled);
    } else if room.get() * (class.bits() as u32) < LIMIT / WORD as u32 * ROOM {
        room.update(|room| room + ROOM);
    }
}

/// Gives the thread's blocks back to the heap, where each may be holding a page in use.
pub fn empty() {
    for block in (0..CLASSES).flat_map(|class| std::iter::from_fn(move || take(SizeClass(class)))) {
        // SAFETY: the block is mimalloc's, and free.
        unsafe { mi::mi_free(block.as_ptr().cast()) };
    }
    Thread::current().recycled.room.iter().for_each(|room| room.set(0));
}

extern "C" fn end(_: *mut c_void) {
    empty();
    Thread::current().recycled.is_running.set(false);
    Thread::current().recycled.has_ended.set(true);
}
