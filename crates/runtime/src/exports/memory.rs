//! The runtime's heap, which the built-in Foundation shares.

use crate::sys::heap;
use std::ptr::NonNull;

#[unsafe(no_mangle)]
extern "C-unwind" fn objarc_malloc(size: usize, alignment: usize) -> Option<NonNull<u8>> {
    heap::allocate(size, alignment)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objarc_realloc(block: NonNull<u8>, size: usize, alignment: usize) -> Option<NonNull<u8>> {
    // SAFETY: the block is from `objarc_malloc`.
    unsafe { heap::reallocate(block, size, alignment) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objarc_free(block: Option<NonNull<u8>>) {
    // SAFETY: the block is from `objarc_malloc`.
    block.inspect(|&block| unsafe { heap::free(block) });
}
