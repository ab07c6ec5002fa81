//! The runtime's messages on standard error.

use std::fmt::Arguments;
use std::io::{Cursor, Write};

/// Writes one line in Apple's style. It neither allocates nor locks, so it works when memory has run out and after
/// `fork`.
pub fn write_line(text: Arguments) {
    let mut buffer = [0; 2048];
    let room = buffer.len() - 1;
    let mut line = Cursor::new(&mut buffer[..room]);
    // A message that does not fit is cut short.
    let _ = write!(line, "objc[{}]: {text}", std::process::id());
    let length = line.position() as usize;
    buffer[length] = b'\n';
    // SAFETY: the buffer holds that many bytes.
    unsafe { libc::write(libc::STDERR_FILENO, buffer.as_ptr().cast(), length + 1) };
}

#[cold]
#[inline(never)]
pub fn abort_with(text: Arguments) -> ! {
    write_line(text);
    std::process::abort()
}

pub fn out_of_memory(size: usize) -> ! {
    abort_with(format_args!("out of memory: cannot allocate {size} bytes"))
}

/// Prints a message and aborts.
macro_rules! fatal {
    ($($format:tt)*) => { $crate::sys::message::abort_with(format_args!($($format)*)) };
}

/// Prints a message and goes on.
macro_rules! warning {
    ($($format:tt)*) => { $crate::sys::message::write_line(format_args!($($format)*)) };
}

pub(crate) use {fatal, warning};
