//! The C functions of `include/`. They only convert arguments and call inward.
//!
//! Their parameters are typed handles, whose validity is the C caller's side of the ABI: `Option<Object>` is an `id`,
//! `Option<Text>` a `const char *`, and so on. Any that can reach code that throws is `C-unwind`.

mod accessor;
mod arc;
mod block;
mod capabilities;
mod class;
mod encoding;
mod exception;
mod inspect;
mod ivar;
mod leaks;
mod loader;
mod memory;
mod message;
mod method;
mod object;
mod property;
mod protocol;
mod selector;
mod trampoline;

use crate::object::Object;
use crate::sys::out_of_memory;
use std::ffi::c_uint;

type Id = Option<Object>;

/// `BOOL` as a parameter, where C may pass any value.
type Bool = u8;

/// Where a function that returns a list reports its length.
type CountOut<'a> = Option<&'a mut c_uint>;

/// Copies `items` to memory that the caller will `free`, followed by a zeroed one. Null if there are none.
fn copy_out<T>(items: impl IntoIterator<Item = T>, count: CountOut) -> *mut T {
    let items: Vec<T> = items.into_iter().collect();
    if let Some(count) = count {
        *count = items.len() as c_uint;
    }
    if items.is_empty() {
        return std::ptr::null_mut();
    }
    // SAFETY: the block has room for every item.
    unsafe {
        let copy = libc::calloc(items.len() + 1, size_of::<T>()).cast::<T>();
        if copy.is_null() {
            out_of_memory(size_of_val(&*items));
        }
        fill(copy, items.len(), items);
        copy
    }
}

/// Writes as many of `items` as fit, and returns how many there are.
///
/// # Safety
/// `buffer` must be null, or have room for `capacity`.
unsafe fn fill<T>(buffer: *mut T, capacity: usize, items: impl IntoIterator<Item = T>) -> usize {
    items.into_iter().fold(0, |index, item| {
        if index < capacity && !buffer.is_null() {
            // SAFETY: the caller's promise.
            unsafe { buffer.add(index).write(item) }
        }
        index + 1
    })
}
