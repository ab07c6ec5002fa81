//! What the calling convention forces into assembly: building a `va_list`, and tail calls.

#[cfg_attr(target_arch = "x86_64", path = "x86_64.rs")]
#[cfg_attr(target_arch = "aarch64", path = "aarch64.rs")]
mod target;

pub use target::*;
