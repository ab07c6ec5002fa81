//! Foundation's own locks. Unlike the standard library's, none is left held in the child of a `fork`.

pub mod fork;
mod locked;
mod once;

pub use locked::{Locked, Signal};
pub use once::{Lazy, Once};
