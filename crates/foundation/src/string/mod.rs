//! Strings. `NSString` is a class cluster, whose primitive methods are `-length` and `-characterAtIndex:`.
//!
//! Every built-in string holds either ASCII bytes or UTF-16 units, so indexing takes constant time and ASCII takes a byte
//! a character. Rust reads any string through [`NSString::text`], and makes one from [`Units`] or a [`Builder`].

mod builder;
mod cluster;
pub mod constant;
mod format;
mod inline;
mod log;
mod mutable;
mod tagged;
mod text;
mod units;

pub use builder::Builder;
pub use cluster::NSString;
pub use format::{Format, general_notation};
pub use mutable::NSMutableString;
pub use text::Text;
pub use units::Units;
