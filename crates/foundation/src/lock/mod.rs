//! The locks that programs use, and `dispatch_once`.

mod condition_lock;
mod once;
mod pthread;
