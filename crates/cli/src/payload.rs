//! The libraries and headers that this executable carries.

/// Each file's path below a prefix, and its contents.
pub static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/payload.rs"));

/// Differs whenever any of [`FILES`] does.
pub const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "-", env!("OBJARC_PAYLOAD_DIGEST"));

/// The shared libraries, in a prefix's `lib`.
pub const RUNTIME: &str = "libobjc.so.4.6";
pub const FOUNDATION: &str = "libobjarc-foundation.so";
