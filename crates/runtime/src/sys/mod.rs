//! What the runtime needs from the processor, the kernel and libc. The modules are listed lowest first.

pub mod arch;
pub mod futex;
pub mod hash;
pub mod message;
pub mod observer;
pub mod size_class;
pub mod text;

pub mod library;
pub mod small_map;
pub mod thread;
pub mod valgrind;

pub mod lock;
pub mod pages;
pub mod purge;
pub mod recycle;

pub mod heap;
pub mod stack;

pub use message::out_of_memory;
pub(crate) use message::{fatal, warning};
