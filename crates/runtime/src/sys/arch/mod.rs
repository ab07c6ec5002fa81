//! The little that must be written for each processor, apart from message sends.

#[cfg_attr(target_arch = "x86_64", path = "x86_64.rs")]
#[cfg_attr(target_arch = "aarch64", path = "aarch64.rs")]
mod target;

pub(crate) use target::*;
