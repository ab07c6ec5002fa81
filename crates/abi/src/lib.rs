//! What compiled code, the runtime and Foundation agree on: the structures that clang emits for
//! `-fobjc-runtime=gnustep-2.0` to `2.2`, and the header word that holds an object's count.
//!
//! This crate has no statics. Each shared library would get its own copy of one.

#![no_std]

pub mod atomic;
pub mod block;
pub mod class;
pub mod encoding;
pub mod header;
pub mod hint;
pub mod image;
pub mod list;
pub mod member;
pub mod object;
pub mod protocol;
pub mod send_copies;

/// The size of a pointer.
pub const WORD: usize = size_of::<usize>();
