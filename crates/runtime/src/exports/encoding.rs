//! `objc/encoding.h`, and the functions that take a method's encoding apart.

use crate::method::Method;
use crate::sys::fatal;
use crate::sys::text::Text;
use objarc_abi::block::RawBlock;
use objarc_abi::encoding::{self, Error, Kind, Member, Members, Signature, Type, qualifier};
use std::ffi::{c_char, c_uint};
use std::ptr::null_mut;

fn bytes<'a>(text: Option<Text<'a>>) -> &'a [u8] {
    text.map_or(&[], |text| text.get().to_bytes())
}

/// Quotes enough of an encoding to find it, and leaves room in the line for the reason.
fn quoted(text: &[u8]) -> String {
    const SHOWN: usize = 200;
    format!(
        "\"{}\"{}",
        String::from_utf8_lossy(&text[..text.len().min(SHOWN)]),
        if text.len() > SHOWN { "..." } else { "" }
    )
}

fn first_type(text: &[u8]) -> (Type<'_>, &[u8]) {
    Type::parse(text).unwrap_or_else(|error| fatal!("malformed type encoding {}: {error}", quoted(text)))
}

/// What follows the first type. A signature that returns a vector starts with no type.
fn after_type(text: &[u8]) -> &[u8] {
    if text.first().is_none_or(u8::is_ascii_digit) { text } else { first_type(text).1 }
}

/// `None` if the method has no types.
fn signature_of(method: Option<Method>) -> Option<Signature<'static>> {
    let text = Some(bytes(method?.types())).filter(|text| !text.is_empty())?;
    Signature::parse(text).inspect_err(|&error| malformed_method(method, text, error)).ok()
}

#[cold]
fn malformed_method(method: Option<Method>, text: &[u8], error: Error) {
    let Some(method) = method else { return };
    let mut classes =
        crate::class::table::lock().classes().collect::<Vec<_>>().into_iter().flat_map(|class| [class, class.meta()]);
    let name = method.name().text();
    let place = match classes.find(|class| class.own_methods().any(|own| own.as_ptr() == method.as_ptr())) {
        Some(class) => format!("{}[{class} {name}]", if class.is_meta() { '+' } else { '-' }),
        None => format!("the method {name}"),
    };
    fatal!("malformed type encoding {} in {place}: {error}", quoted(text))
}

fn result_of(method: Option<Method>) -> Option<&'static [u8]> {
    Some(signature_of(method)?.result.text)
}

fn argument_of(method: Option<Method>, index: c_uint) -> Option<&'static [u8]> {
    Some(signature_of(method)?.arguments().nth(index as usize)?.text)
}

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

/// `struct objc_struct_layout`.
#[repr(C)]
struct StructLayout<'a> {
    whole: Option<Text<'a>>,
    /// Where the current member starts, or null before the first.
    current: Option<Text<'a>>,
    /// Where the members start.
    first: Option<Text<'a>>,
    /// How many bits the members before the current one take.
    bits_before: c_uint,
    is_union: c_uint,
}

impl<'a> StructLayout<'a> {
    /// The members from the current one on.
    fn members(&self) -> Members<'a> {
        Members::resume(bytes(self.current.or(self.first)), self.is_union != 0, self.bits_before as usize)
    }

    fn member(&self) -> Option<Member<'a>> {
        self.current.and_then(|_| self.members().next())
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn objc_layout_structure<'a>(text: Option<Text<'a>>, layout: *mut StructLayout<'a>) {
    let (parsed, _) = first_type(bytes(text));
    let (Kind::Struct { members, .. } | Kind::Union { members, .. }) = parsed.kind else {
        fatal!("objc_layout_structure needs a struct or a union, not {}", quoted(parsed.text))
    };
    if c_uint::try_from(parsed.size.saturating_mul(8)).is_err() {
        fatal!("{} is too large for objc_layout_structure", quoted(parsed.text));
    }
    let is_union = matches!(parsed.kind, Kind::Union { .. }).into();
    // SAFETY: the members are inside the C string, and the caller has room for the layout.
    unsafe {
        layout.write(StructLayout {
            whole: text,
            current: None,
            first: Text::from_ptr(members.as_ptr().cast()),
            bits_before: 0,
            is_union,
        })
    };
}

#[unsafe(no_mangle)]
extern "C" fn objc_layout_structure_next_member(layout: &mut StructLayout) -> bool {
    let mut members = layout.members();
    if layout.current.is_some() {
        members.next();
    }
    let (rest, bits) = members.position();
    // SAFETY: the rest is the end of the C string.
    layout.current = unsafe { Text::from_ptr(rest.as_ptr().cast()) };
    layout.bits_before = bits as c_uint;
    !matches!(rest, [] | [b'}' | b')', ..])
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

/// A method's `self` and `_cmd` take the places of the block and its first parameter, so the frame offsets still hold.
fn method_types_for_block(text: &[u8]) -> Option<Vec<u8>> {
    let mut arguments = Signature::parse(text).ok()?.arguments();
    let (block, receiver) = (arguments.next()?.text, arguments.next()?);
    matches!(receiver.kind, Kind::Object { .. } | Kind::Class | Kind::Block { .. }).then_some(())?;
    let start = |part: &[u8]| part.as_ptr().addr() - text.as_ptr().addr();
    let end = |part: &[u8]| start(part) + part.len();
    Some(
        [&text[..start(block)], b"@", &text[end(block)..start(receiver.text)], b":", &text[end(receiver.text)..]]
            .concat(),
    )
}
