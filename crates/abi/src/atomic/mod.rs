//! The atomics that the runtime's lock-free protocols use. Under `--cfg loom` they report to the model checker.

#[cfg(loom)]
pub mod model;

#[cfg(not(loom))]
pub use core::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize};
#[cfg(loom)]
pub use model::{AtomicBool, AtomicPtr, AtomicUsize};
