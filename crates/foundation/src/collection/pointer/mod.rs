//! Collections whose members may be weak, or may be no objects at all: `NSHashTable`, `NSMapTable`, `NSPointerArray`,
//! and the storage of Core Foundation's collections with callbacks.

mod array;
mod hash_table;
mod list;
mod map;
mod map_table;
mod policy;

pub use list::List;
pub use map::Map;
pub use policy::{Callbacks, Memory, Policy};
