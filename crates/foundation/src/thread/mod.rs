//! Threads, locks and `dispatch_once`.

mod condition_lock;
mod lock;
mod name;
mod object;
mod once;

pub use object::NSThread;
