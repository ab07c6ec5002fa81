//! What each library's constructor calls.

use crate::selector::Sel;
use crate::sys::{fatal, library};
use crate::{loader, start};
use objarc_abi::image::Image;
use std::ffi::c_void;

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn __objc_load(image: &'static Image) {
    start::ensure_started();
    // SAFETY: clang's constructor passes its library's image.
    unsafe { loader::load(image) }
}

/// The constructor of code for GCC's ABI, or GNUstep's first, calls this.
#[unsafe(no_mangle)]
extern "C-unwind" fn __objc_exec_class(module: *const c_void) {
    fatal!(
        "{} was compiled for GCC's or GNUstep's 1.x Objective-C ABI; recompile it with clang and -fobjc-runtime=gnustep-2.0",
        library::file_name_at(module.addr())
    )
}

/// Registers a selector that is in no library's section.
#[unsafe(no_mangle)]
extern "C-unwind" fn objarc_register_selector(selector: Sel) {
    selector.name();
}
