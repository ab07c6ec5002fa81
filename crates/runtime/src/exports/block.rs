//! The blocks runtime.

use super::Id;
use crate::block::{self, capture};
use crate::class::Class;
use crate::lifetime::count;
use crate::loader::builtin;
use crate::sys::text::Text;
use objarc_abi::block::RawBlock;
use objarc_abi::hint::usually;
use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;
use std::ptr::{NonNull, null_mut};

#[unsafe(no_mangle)]
extern "C-unwind" fn _Block_copy(block: Id) -> Id {
    block.and_then(block::copy)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _Block_release(block: Id) {
    if let Some(block) = usually(block) {
        count::release_block(block);
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _Block_tryRetain(block: Id) -> bool {
    block.is_some_and(count::root_try_retain)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _Block_isDeallocating(block: Id) -> bool {
    block.is_some_and(|block| count::root_count(block) == 0)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn _Block_object_assign(
    field: &mut MaybeUninit<*mut c_void>,
    value: Option<NonNull<c_void>>,
    kind: c_int,
) {
    match usually(value) {
        // SAFETY: a copy helper says what the value is.
        Some(value) => unsafe { capture::copy_field(field, value, kind) },
        None => _ = field.write(null_mut()),
    }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn _Block_object_dispose(value: Option<NonNull<c_void>>, kind: c_int) {
    if let Some(value) = usually(value) {
        // SAFETY: a dispose helper says what the value is.
        unsafe { capture::dispose_field(value, kind) };
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _Block_signature(block: Option<&RawBlock>) -> Option<Text<'static>> {
    // SAFETY: the caller passes a block.
    unsafe { block?.signature() }.map(Text::new)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _Block_has_signature(block: Option<&RawBlock>) -> bool {
    _Block_signature(block).is_some()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn block_getType_np(block: Option<&RawBlock>) -> Option<Text<'static>> {
    _Block_signature(block)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_create_block_classes_as_subclasses_of(superclass: Option<Class>) -> bool {
    superclass.is_some_and(builtin::adopt_blocks)
}
