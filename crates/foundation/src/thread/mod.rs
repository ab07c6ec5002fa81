//! Threads, operation queues, locks and `dispatch_once`.

mod condition_lock;
mod lock;
mod name;
mod object;
mod once;
mod queue;

pub use name::Name;
pub(crate) use name::named;
pub use object::NSThread;
pub use queue::NSOperationQueue;
