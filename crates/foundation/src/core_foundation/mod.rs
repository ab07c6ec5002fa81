//! Core Foundation. Its objects are Foundation's, so a `CFTypeRef` is an `&Object` here.

mod base;

pub use base::{Allocator, CFRange, TypeId};
