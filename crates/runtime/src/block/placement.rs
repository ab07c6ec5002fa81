//! Memory for the heap copy of a block or a `__block` variable.

use crate::sys::heap::{self, NATURAL_ALIGNMENT};
use objarc_abi::hint::likely;
use std::ptr::NonNull;

#[inline(never)]
pub fn allocate(class: usize, offset: usize, size: usize, alignment: usize) -> Option<NonNull<u8>> {
    heap::allocate_for(class, offset, size, alignment)
}

/// Nothing smaller can hold a capture that needs more than the usual alignment.
pub const WIDE_SIZE: usize = 4 * NATURAL_ALIGNMENT;

/// The alignment for the heap copy of something at `address` on the stack. Nothing records what its captures need, but
/// the original has it, and one that needs `n` bytes lies at least `n` bytes in and is `n` long.
#[inline(always)]
pub fn alignment_for(address: usize, size: usize) -> usize {
    if likely(size < WIDE_SIZE) {
        return NATURAL_ALIGNMENT;
    }
    (1 << address.trailing_zeros().min(size.ilog2() - 1)).clamp(NATURAL_ALIGNMENT, 64)
}
