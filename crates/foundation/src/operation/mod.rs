//! Operations, and the queues that run them.
//!
//! An operation and its queue own each other until it finishes. No two of their locks are ever held together.

mod base;
mod concrete;
mod queue;
mod reservation;
mod work;

pub use queue::NSOperationQueue;

use crate::prelude::*;
use std::sync::Arc;

/// A reference that can be cloned under a lock, since doing so sends no `-retain`.
type Shared<T> = Arc<Owned<T>>;
