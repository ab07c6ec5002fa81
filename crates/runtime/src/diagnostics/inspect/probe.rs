//! Reads memory that may not be there.

use std::io::{self, PipeReader, PipeWriter};
use std::mem::MaybeUninit;
use std::os::fd::AsRawFd;

/// The kernel answers a bad address with an error where a load would crash. Unlike `/proc/self/mem` and
/// `process_vm_readv`, a pipe is allowed in every sandbox, and after a change of user.
pub struct Probe(PipeReader, PipeWriter);

impl Probe {
    pub fn new() -> io::Result<Self> {
        io::pipe().map(|(reader, writer)| Self(reader, writer))
    }

    /// # Safety
    /// Any bytes must be a valid `T`, and it must be smaller than a page.
    pub unsafe fn read<T>(&self, address: usize) -> Option<T> {
        let mut value = MaybeUninit::<T>::uninit();
        // SAFETY: the kernel checks the address, and `value` has room. A sanitizer would intercept libc's `write`.
        unsafe {
            let length = libc::syscall(libc::SYS_write, self.1.as_raw_fd(), address, size_of::<T>());
            let read = (length > 0).then(|| libc::read(self.0.as_raw_fd(), value.as_mut_ptr().cast(), size_of::<T>()));
            (read? == size_of::<T>() as isize).then(|| value.assume_init())
        }
    }

    pub fn word(&self, address: usize) -> Option<usize> {
        // SAFETY: any bytes are a number.
        unsafe { self.read(address) }
    }
}
