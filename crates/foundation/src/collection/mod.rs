//! Arrays, dictionaries, sets, and the collections that can hold weak references or plain pointers.
//!
//! Users' code runs in the middle of most operations, and may throw or reach back into the collection. So a change
//! hashes, compares and copies first, then writes with no other code running, and releases what it removed last.
//! A search holds a read borrow, so an `-isEqual:` that changes the collection gets an exception.

mod array;
mod call_stack;
mod description;
mod dictionary;
mod enumeration;
mod index_set;
mod keyed;
mod nesting;
mod ordered_set;
pub mod pointer;
mod set;
mod table;

pub use array::{Comparator, NSArray, NSMutableArray, beyond_bounds, by_block, by_selector, sort};
pub use description::enclosed;
pub use dictionary::{NSDictionary, NSHashedDictionary, NSMutableDictionary};
pub use enumeration::{Batch, NSEnumerator};
pub use ordered_set::{NSMutableOrderedSet, NSOrderedSet};
pub use set::{NSMutableSet, NSSet};
pub use table::Table;
