//! Each thread's freed blocks of the commonest sizes, which the next objects of those sizes reuse without a call.
//!
//! A thread earns room for a block by taking one from the heap, so one that only frees keeps nothing. Each
//! block here holds a page in use, so once a thread frees more than it has room for, it gives those up too.
//!
//! A block from another thread's page could share a cache line with that thread's objects for as long as it went round
//! here. So each reuse wears a little of the room away, which in time sends every block back to the heap.

use super::size_class::SizeClass;
use super::thread::{ExitHook, Recycled, Thread};
use libmimalloc_sys as mi;
use objarc_abi::WORD;
use objarc_abi::hint::likely;
use std::ffi::c_void;
use std::ptr::NonNull;

/// How many bytes of each size a thread may keep: about what a core's cache holds.
const LIMIT: u32 = 1 << 20;
/// The room that a block takes. It gives back one less.
const ROOM: u32 = 256;

pub static EMPTY_AT_EXIT: ExitHook = ExitHook::new(end);

type Link = Option<NonNull<u8>>;

#[inline(always)]
fn pop(recycled: &Recycled, class: SizeClass) -> Link {
    let block = recycled.newest[class.index()].get()?;
    // SAFETY: the block is free, and holds a link.
    recycled.newest[class.index()].set(unsafe { block.cast().read() });
    Some(block)
}

#[inline(always)]
pub fn take(class: SizeClass) -> Link {
    let recycled = &Thread::current().recycled;
    pop(recycled, class).inspect(|_| recycled.room[class.index()].update(|room| room + (ROOM - 1)))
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

/// Removes a block and its room, for the caller to free. Call this when [`give`] has found no room.
#[inline(always)]
pub fn evict(class: SizeClass) -> Link {
    pop(&Thread::current().recycled, class)
}

extern "C" fn end(_: *mut c_void) {
    let recycled = &Thread::current().recycled;
    for block in SizeClass::all().flat_map(|class| std::iter::from_fn(move || evict(class))) {
        // SAFETY: the block is mimalloc's, and free.
        unsafe { mi::mi_free(block.as_ptr().cast()) };
    }
    recycled.room.iter().for_each(|room| room.set(0));
    recycled.is_running.set(false);
    recycled.has_ended.set(true);
}
