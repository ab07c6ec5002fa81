//! The runtime's heap, as a Rust allocator.

use super::runtime::{objarc_free, objarc_malloc, objarc_realloc};
use std::alloc::{GlobalAlloc, Layout};

/// The global allocator of a library that holds Foundation without the runtime.
pub struct Heap;

// SAFETY: the runtime's functions honour the size and alignment, and return null when they cannot.
unsafe impl GlobalAlloc for Heap {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: a layout's alignment is a power of two.
        unsafe { objarc_malloc(layout.size(), layout.align()) }
    }

    #[inline]
    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the memory came from this allocator.
        unsafe { objarc_realloc(memory, size, layout.align()) }
    }

    #[inline]
    unsafe fn dealloc(&self, memory: *mut u8, _: Layout) {
        // SAFETY: the memory came from this allocator.
        unsafe { objarc_free(memory) }
    }
}
