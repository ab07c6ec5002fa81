//! The sizes of the small blocks that have fast paths.

use objarc_abi::WORD;
use objarc_abi::hint::likely;
use std::ptr::NonNull;

/// No two objects start closer together than this.
const LEAST_SIZE: usize = 16;
const GREATEST_SIZE: usize = 128;
pub(super) const CLASSES: usize = GREATEST_SIZE / WORD + 1;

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

    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..CLASSES).map(Self)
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
    pub(super) fn index(self) -> usize {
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
