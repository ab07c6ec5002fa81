//! Sets. `NSSet` is a class cluster, whose primitive methods are `-count`, `-member:` and `-objectEnumerator`.

mod cluster;
mod counted;
mod hashed;
mod mutable;

pub use cluster::NSSet;
pub use counted::NSCountedSet;
pub use mutable::NSMutableSet;
