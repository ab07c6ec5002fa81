//! Memory straight from the kernel.

use super::valgrind;
use std::ptr::{NonNull, null_mut};

/// A multiple of every page size that Linux uses on our processors.
pub const GRANULE: usize = 64 << 10;

/// Zeroed memory, which costs nothing until it is touched.
pub struct Pages {
    start: NonNull<u8>,
    length: usize,
}

impl Pages {
    pub fn map(length: usize) -> Self {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
        // SAFETY: a new anonymous mapping disturbs nothing.
        let start = unsafe { libc::mmap(null_mut(), length, libc::PROT_READ | libc::PROT_WRITE, flags, -1, 0) };
        match NonNull::new(start.cast()).filter(|_| start != libc::MAP_FAILED) {
            Some(start) => Self { start, length },
            None => super::out_of_memory(length),
        }
    }

    pub fn start(&self) -> NonNull<u8> {
        self.start
    }

    pub fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: the mapping is ours.
        unsafe { std::slice::from_raw_parts_mut(self.start.as_ptr(), self.length) }
    }

    /// Makes the first [`GRANULE`] fault, as the guard of a stack.
    pub fn guard_start(&mut self) {
        // SAFETY: the range is ours, and `&mut` says that nothing uses it.
        unsafe { libc::mprotect(self.start.as_ptr().cast(), GRANULE, libc::PROT_NONE) };
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        // SAFETY: the mapping is ours.
        unsafe { libc::munmap(self.start.as_ptr().cast(), self.length) };
    }
}

/// A zeroed granule that is never freed. An address in it hides no leak from a memory checker.
pub fn lasting_granule() -> NonNull<u8> {
    let for_valgrind = valgrind::is_present().then(|| valgrind::unsearched_block(GRANULE)).flatten();
    for_valgrind.unwrap_or_else(|| std::mem::ManuallyDrop::new(Pages::map(GRANULE)).start())
}

/// Gives memory back to the kernel, and leaves it mapped and reading as zeros.
///
/// # Safety
/// The range must be whole [`Pages`], whose readers accept zeros.
pub unsafe fn discard(start: *const u8, length: usize) {
    // SAFETY: the caller's promise.
    unsafe { libc::madvise(start.cast_mut().cast(), length, libc::MADV_DONTNEED) };
}

pub fn is_mapped(address: usize) -> bool {
    // SAFETY: with this flag, `msync` only checks its range.
    unsafe {
        let page = address & !(libc::sysconf(libc::_SC_PAGESIZE) as usize - 1);
        libc::msync(std::ptr::without_provenance_mut(page), 1, libc::MS_ASYNC) == 0
    }
}
