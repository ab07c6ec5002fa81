//! Walks the arrays that follow a list's fixed fields.

/// The `count` entries that start at `first`, `stride` bytes apart. Lists carry their stride so that a later compiler
/// may add fields.
///
/// # Safety
/// The entries must be initialised, and live for `'a`.
pub(crate) unsafe fn strided<'a, T: 'a>(
    first: *const T,
    count: usize,
    stride: usize,
) -> impl DoubleEndedIterator<Item = &'a T> + Clone {
    // SAFETY: each index is within the array that the caller vouches for.
    (0..count).map(move |index| unsafe { &*first.byte_add(index * stride) })
}

/// A list's fixed fields followed by `N` entries, for Rust code that emits what clang would.
#[repr(C)]
pub struct WithEntries<List, Entry, const N: usize> {
    pub list: List,
    pub entries: [Entry; N],
}
