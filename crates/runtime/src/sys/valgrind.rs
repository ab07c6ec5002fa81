//! What valgrind's memcheck must be told for its reports to be true. Without valgrind, each request does nothing.

use super::arch::ask_valgrind;
use super::text::Text;
use std::ops::Range;
use std::ptr::NonNull;

// The numbers are from valgrind.h and memcheck.h.
const RUNNING: usize = 0x1001;
const MALLOC_LIKE: usize = 0x1301;
const FREE_LIKE: usize = 0x1302;
const STACK_REGISTER: usize = 0x1501;
const STACK_DEREGISTER: usize = 0x1502;
const GET_VALIDITY: usize = 0x4d43_0008;

#[inline]
pub fn is_present() -> bool {
    ask_valgrind([RUNNING, 0, 0, 0, 0, 0]) != 0
}

/// False under the tools that only measure, such as callgrind, which should see the usual heap.
pub fn replaces_malloc() -> bool {
    // Every tool preloads valgrind's core library, and those that watch `malloc` add their own.
    // SAFETY: the variable's text is read at once.
    is_present()
        && unsafe { Text::from_ptr(libc::getenv(c"LD_PRELOAD".as_ptr())) }.is_some_and(|libraries| {
            libraries
                .get()
                .to_bytes()
                .split(|&byte| byte == b'/')
                .filter(|name| name.starts_with(b"vgpreload_"))
                .count()
                > 1
        })
}

/// Makes part of a `malloc` block stand for the whole in leak checks. A pointer to the part then counts as one to a
/// block's start, and the rest is not searched for pointers.
pub fn note_inner_block(start: NonNull<u8>, size: usize, is_zeroed: bool) {
    ask_valgrind([MALLOC_LIKE, start.addr().get(), size, 0, is_zeroed.into(), 0]);
}

pub fn forget_inner_block(start: usize) {
    ask_valgrind([FREE_LIKE, start, 0, 0, 0, 0]);
}

/// Zeroed memory, aligned to its size and never freed, in which no leak check looks for pointers.
pub fn unsearched_block(size: usize) -> Option<NonNull<u8>> {
    // SAFETY: the result is the second half of a new block.
    unsafe {
        let start = NonNull::new(libc::memalign(size, 2 * size).cast::<u8>())?.add(size);
        start.write_bytes(0, size);
        note_inner_block(start, 1, true);
        Some(start)
    }
}

/// Whether valgrind would object to a test of the word at `address`, as outside any block or never written.
pub fn forbids_reading(address: usize) -> bool {
    let mut undefined_bits = 0usize;
    let answer =
        ask_valgrind([GET_VALIDITY, address, (&raw mut undefined_bits).expose_provenance(), size_of::<usize>(), 0, 0]);
    answer > 1 || undefined_bits != 0
}

/// While this lives, valgrind takes a jump to that memory for a change of stack, and not for a huge frame.
pub struct Stack(usize);

impl Stack {
    pub fn register(memory: Range<usize>) -> Self {
        Self(ask_valgrind([STACK_REGISTER, memory.start, memory.end, 0, 0, 0]))
    }
}

impl Drop for Stack {
    fn drop(&mut self) {
        ask_valgrind([STACK_DEREGISTER, self.0, 0, 0, 0, 0]);
    }
}
