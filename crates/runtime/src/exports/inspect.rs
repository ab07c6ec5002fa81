//! `<objarc/inspect.h>`.

use crate::diagnostics::inspect;
use std::ffi::c_void;

#[unsafe(no_mangle)]
extern "C" fn objarc_inspect(address: *const c_void) {
    // SAFETY: this is the thread's own `errno`. The program must find it unchanged after a debugger's call.
    unsafe {
        let errno = *libc::__errno_location();
        inspect::describe(address.expose_provenance());
        *libc::__errno_location() = errno;
    }
}
