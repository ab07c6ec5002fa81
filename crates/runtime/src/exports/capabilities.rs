//! `objc/capabilities.h`.

use std::ffi::c_int;

#[unsafe(no_mangle)]
extern "C" fn objc_test_capability(capability: c_int) -> c_int {
    // The header names these, under "objarc has these".
    matches!(capability, 0..=5 | 9..=11 | 13 | 14 | 16).into()
}
