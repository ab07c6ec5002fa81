//! The everyday part of Grand Central Dispatch, on operation queues, for a system without libdispatch.
//!
//! The functions have a prefix of their own, which the header adds, so they never take the place of libdispatch's.

mod group;
mod queue;
mod semaphore;
mod time;

/// What a wait gives when its time runs out.
const TIMED_OUT: isize = 49;
