//! Core Foundation. Its objects are Foundation's, so a `CFTypeRef` is an `&Object` here.

mod base;
mod run_loop;

pub use base::{Allocator, CFRange, TypeId};
