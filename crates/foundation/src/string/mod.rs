//! Strings. `NSString` is a class cluster, whose primitive methods are `-length` and `-characterAtIndex:`.
//!
//! Every built-in string holds either ASCII bytes or UTF-16 units, so indexing takes constant time and ASCII takes a byte
//! a character. Rust reads any string through [`NSString::text`], and makes one from [`Units`] or a [`Builder`].

mod builder;
mod bytes;
mod cluster;
mod code_points;
mod compare;
pub mod constant;
mod derive;
pub mod encoding;
mod fold;
mod format;
mod inline;
mod log;
mod mutable;
pub mod options;
pub mod parse;
mod path;
mod search;
mod segment;
mod tagged;
mod text;
mod units;

pub use builder::Builder;
pub use cluster::NSString;
pub use format::{Format, general_notation};
pub use log::{log, write_error};
pub use mutable::NSMutableString;
pub use path::{NSHomeDirectory, NSTemporaryDirectory};
pub use search::pattern;
pub use text::Text;
pub use units::Units;
