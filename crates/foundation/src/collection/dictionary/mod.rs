//! Dictionaries. `NSDictionary` is a class cluster, whose primitive methods are `-count`, `-objectForKey:` and
//! `-keyEnumerator`.

mod cluster;
mod hashed;
mod mutable;

pub use cluster::NSDictionary;
pub use hashed::NSHashedDictionary;
pub use mutable::NSMutableDictionary;
