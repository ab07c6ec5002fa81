//! Arrays. `NSArray` is a class cluster, whose primitive methods are `-count` and `-objectAtIndex:`.
//!
//! Rust reads any array through [`NSArray::items`], and makes one with [`NSArray::from_vec`].

mod cluster;
mod deque;
mod indexes;
mod inline;
mod items;
mod mutable;
mod search;
mod sorting;

pub use cluster::NSArray;
pub use mutable::NSMutableArray;
pub use search::IndexBlock;
pub use sorting::{Comparator, by_block, by_selector, sort};

use crate::prelude::*;

/// A capacity is only a hint, so a wild one must not exhaust memory.
pub const MOST_RESERVED: usize = 1 << 16;

/// Raises for an `index` that is not in an array of `count` objects.
#[cold]
pub fn beyond_bounds(method: &str, index: usize, count: usize) -> ! {
    match count.checked_sub(1) {
        Some(last) => raise!(NSRangeException, "*** {method}: index {index} beyond bounds [0 .. {last}]"),
        None => raise!(NSRangeException, "*** {method}: index {index} beyond bounds for empty array"),
    }
}

/// The C array of objects that a caller passed to `method`. Raises if one is nil.
///
/// # Safety
/// As for [`c_array`].
#[inline]
pub unsafe fn c_objects<'a>(start: *const Option<&'a Object>, count: usize, method: &str) -> &'a [&'a Object] {
    // SAFETY: the caller's promise.
    let objects = unsafe { c_array(start, count) };
    if let Some(index) = objects.iter().position(Option::is_none) {
        raise!(NSInvalidArgumentException, "*** {method}: attempt to insert nil object from objects[{index}]");
    }
    // SAFETY: an `Option` of a reference that is not `None` has the layout of the reference.
    unsafe { std::slice::from_raw_parts(objects.as_ptr().cast(), count) }
}

/// The object that a caller gave `method` to store. Raises if it is nil.
#[inline]
pub fn storable<'a>(object: Option<&'a Object>, method: &str) -> &'a Object {
    object.unwrap_or_else(|| raise!(NSInvalidArgumentException, "*** {method}: object cannot be nil"))
}
