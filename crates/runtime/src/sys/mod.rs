//! What the runtime needs from the processor, the kernel and libc.

pub mod arch;
pub mod futex;
pub mod hash;
pub mod heap;
pub mod library;
pub mod lock;
pub mod message;
pub mod observer;
pub mod pages;
pub mod purge;
pub mod recycle;
pub mod small_map;
pub mod stack;
pub mod text;
pub mod thread;
pub mod valgrind;

pub(crate) use message::{fatal, warning};
