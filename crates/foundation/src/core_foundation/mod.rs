//! Core Foundation. Its objects are Foundation's, so a `CFTypeRef` is an `&Object` here.

mod array;
mod base;
mod callbacks;
mod dictionary;
mod run_loop;

pub use base::{Allocator, CFRange, TypeId};
