//! Bytes. `NSData` is a class cluster, whose primitive methods are `-length` and `-bytes`.

mod base64;
mod cluster;
pub mod file;
mod mutable;
mod stored;

pub use cluster::{Hex, NSData};
pub use mutable::NSMutableData;
