//! Core Foundation. Its objects are Foundation's, so a `CFTypeRef` is an `&Object` here.

mod array;
mod base;
mod callbacks;
mod data;
mod dictionary;
mod number;
mod run_loop;
mod string;

pub use base::{Allocator, CFRange, TypeId};
