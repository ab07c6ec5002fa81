//! `objc/encoding.h`, and the functions that take a method's encoding apart.

use crate::encoding::{
    StructLayout, after_type, argument_of, bytes, first_type, method_types_for_block, result_of, signature_of,
};
use crate::method::Method;
use crate::sys::text::Text;
use objarc_abi::block::RawBlock;
use objarc_abi::encoding::{self, qualifier};
use std::ffi::{c_char, c_uint};
use std::mem::MaybeUninit;
use std::ptr::null_mut;

/// A C string for the caller to `free`.
fn copied(text: Option<&[u8]>) -> *mut c_char {
    // SAFETY: `strndup` reads no more than the slice.
    text.map_or(null_mut(), |text| unsafe { libc::strndup(text.as_ptr().cast(), text.len()) })
}

/// Fills `buffer` as `strncpy` does.
unsafe fn fill(buffer: *mut c_char, size: usize, text: Option<&[u8]>) {
    let text = text.unwrap_or_default();
    if !buffer.is_null() {
        // SAFETY: the caller's buffer has `size` bytes.
        unsafe {
            buffer.write_bytes(0, size);
            buffer.copy_from_nonoverlapping(text.as_ptr().cast(), text.len().min(size));
        }
    }
}

/// Where in `text` the rest that `skip` leaves starts.
fn skipped(text: Option<Text>, skip: fn(&[u8]) -> &[u8]) -> *const c_char {
    text.map_or(std::ptr::null(), |text| skip(text.get().to_bytes()).as_ptr().cast())
}

#[unsafe(no_mangle)]
extern "C" fn objc_sizeof_type(text: Option<Text>) -> usize {
    first_type(bytes(text)).0.size
}

#[unsafe(no_mangle)]
extern "C" fn objc_alignof_type(text: Option<Text>) -> usize {
    first_type(bytes(text)).0.alignment
}

#[unsafe(no_mangle)]
extern "C" fn objc_aligned_size(text: Option<Text>) -> usize {
    let (parsed, _) = first_type(bytes(text));
    parsed.size.next_multiple_of(parsed.alignment)
}

#[unsafe(no_mangle)]
extern "C" fn objc_promoted_size(text: Option<Text>) -> usize {
    objc_sizeof_type(text).next_multiple_of(size_of::<usize>())
}

#[unsafe(no_mangle)]
extern "C" fn objc_skip_type_qualifiers(text: Option<Text>) -> *const c_char {
    skipped(text, |text| encoding::split_qualifiers(text).1)
}

#[unsafe(no_mangle)]
extern "C" fn objc_skip_typespec(text: Option<Text>) -> *const c_char {
    skipped(text, after_type)
}

#[unsafe(no_mangle)]
extern "C" fn objc_skip_argspec(text: Option<Text>) -> *const c_char {
    skipped(text, |text| encoding::skip_frame_offset(after_type(text)))
}

#[unsafe(no_mangle)]
extern "C" fn objc_get_type_qualifiers(text: Option<Text>) -> c_uint {
    encoding::split_qualifiers(bytes(text)).0 & !qualifier::ATOMIC
}

#[unsafe(no_mangle)]
extern "C" fn objc_layout_structure<'a>(text: Option<Text<'a>>, layout: &mut MaybeUninit<StructLayout<'a>>) {
    layout.write(StructLayout::new(text));
}

#[unsafe(no_mangle)]
extern "C" fn objc_layout_structure_next_member(layout: &mut StructLayout) -> bool {
    layout.advance()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn objc_layout_structure_get_info(
    layout: &StructLayout,
    offset: *mut c_uint,
    alignment: *mut c_uint,
    text: *mut *const c_char,
) {
    unsafe fn store<T>(place: *mut T, value: T) {
        if !place.is_null() {
            // SAFETY: the caller's promise.
            unsafe { place.write(value) };
        }
    }
    if let Some(member) = layout.member() {
        // SAFETY: each result is null or has room.
        unsafe {
            store(offset, member.offset as c_uint);
            store(alignment, member.of_type.alignment as c_uint);
            store(text, member.of_type.text.as_ptr().cast());
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn method_getNumberOfArguments(method: Option<Method>) -> c_uint {
    signature_of(method).map_or(0, |signature| signature.argument_count as c_uint)
}

#[unsafe(no_mangle)]
extern "C" fn method_get_number_of_arguments(method: Option<Method>) -> c_uint {
    method_getNumberOfArguments(method)
}

#[unsafe(no_mangle)]
extern "C" fn method_copyReturnType(method: Option<Method>) -> *mut c_char {
    copied(result_of(method))
}

#[unsafe(no_mangle)]
extern "C" fn method_copyArgumentType(method: Option<Method>, index: c_uint) -> *mut c_char {
    copied(argument_of(method, index))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn method_getReturnType(method: Option<Method>, buffer: *mut c_char, size: usize) {
    // SAFETY: the caller's buffer has that size.
    unsafe { fill(buffer, size, result_of(method)) };
}

#[unsafe(no_mangle)]
unsafe extern "C" fn method_getArgumentType(method: Option<Method>, index: c_uint, buffer: *mut c_char, size: usize) {
    // SAFETY: the caller's buffer has that size.
    unsafe { fill(buffer, size, argument_of(method, index)) };
}

#[unsafe(no_mangle)]
unsafe extern "C" fn block_copyIMPTypeEncoding_np(block: Option<&RawBlock>) -> *mut c_char {
    // SAFETY: the caller passes a real block.
    let text = block.and_then(|block| unsafe { block.signature() });
    copied(text.and_then(|text| method_types_for_block(text.to_bytes())).as_deref())
}
