//! Arrays, dictionaries, sets, and the collections that can hold weak references or plain pointers.
//!
//! Users' code runs in the middle of most operations, and may throw or reach back into the collection. So a change
//! hashes, compares and copies first, then writes with no other code running, and releases what it removed last.
//! A search holds a read borrow, so an `-isEqual:` that changes the collection gets an exception.

mod array;
mod dictionary;
mod enumeration;
mod nesting;
mod table;

pub use array::{NSArray, NSMutableArray};
pub use dictionary::{NSDictionary, NSMutableDictionary};
pub use enumeration::NSEnumerator;
