//! Run loops, and what they run: timers, and calls from other threads.
//!
//! A timer's lock comes before its run loop's. A run loop owns its timers, and a timer holds its run loop weakly.

mod main_queue;
mod perform;
mod port;
mod running;
mod schedule;
mod timer;
mod waker;

pub use port::NSPort;
pub use running::NSRunLoop;
pub use schedule::NSDefaultRunLoopMode;
