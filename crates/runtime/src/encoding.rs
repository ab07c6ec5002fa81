//! Reads the type encodings that a program hands over, and stops it with the reason if one is malformed.

use crate::method::Method;
use crate::sys::fatal;
use crate::sys::text::Text;
use objarc_abi::encoding::{Error, Kind, Member, Members, Signature, Type};
use std::ffi::c_uint;

pub fn bytes<'a>(text: Option<Text<'a>>) -> &'a [u8] {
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

pub fn first_type(text: &[u8]) -> (Type<'_>, &[u8]) {
    Type::parse(text).unwrap_or_else(|error| fatal!("malformed type encoding {}: {error}", quoted(text)))
}

/// What follows the first type. A signature that returns a vector starts with no type.
pub fn after_type(text: &[u8]) -> &[u8] {
    if text.first().is_none_or(u8::is_ascii_digit) { text } else { first_type(text).1 }
}

/// `None` if the method has no types.
pub fn signature_of(method: Option<Method>) -> Option<Signature<'static>> {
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

pub fn result_of(method: Option<Method>) -> Option<&'static [u8]> {
    Some(signature_of(method)?.result.text)
}

pub fn argument_of(method: Option<Method>, index: c_uint) -> Option<&'static [u8]> {
    Some(signature_of(method)?.arguments().nth(index as usize)?.text)
}

/// A method's `self` and `_cmd` take the places of the block and its first parameter, so the frame offsets still hold.
pub fn method_types_for_block(text: &[u8]) -> Option<Vec<u8>> {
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

/// `struct objc_struct_layout`.
#[repr(C)]
pub struct StructLayout<'a> {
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
    /// A walk that stands before the first member.
    pub fn new(text: Option<Text<'a>>) -> Self {
        let (parsed, _) = first_type(bytes(text));
        let (Kind::Struct { members, .. } | Kind::Union { members, .. }) = parsed.kind else {
            fatal!("objc_layout_structure needs a struct or a union, not {}", quoted(parsed.text))
        };
        if c_uint::try_from(parsed.size.saturating_mul(8)).is_err() {
            fatal!("{} is too large for objc_layout_structure", quoted(parsed.text));
        }
        let is_union = matches!(parsed.kind, Kind::Union { .. }).into();
        // SAFETY: the members are inside the C string.
        let first = unsafe { Text::from_ptr(members.as_ptr().cast()) };
        Self { whole: text, current: None, first, bits_before: 0, is_union }
    }

    /// Returns false if there is no next member.
    pub fn advance(&mut self) -> bool {
        let mut members = self.members();
        if self.current.is_some() {
            members.next();
        }
        let (rest, bits) = members.position();
        // SAFETY: the rest is the end of the C string.
        self.current = unsafe { Text::from_ptr(rest.as_ptr().cast()) };
        self.bits_before = bits as c_uint;
        !matches!(rest, [] | [b'}' | b')', ..])
    }

    /// The members from the current one on.
    fn members(&self) -> Members<'a> {
        Members::resume(bytes(self.current.or(self.first)), self.is_union != 0, self.bits_before as usize)
    }

    pub fn member(&self) -> Option<Member<'a>> {
        self.current.and_then(|_| self.members().next())
    }
}
