//! Formats text as `+stringWithFormat:` does.

mod directive;
mod number;

use super::{Builder, Units};
use crate::prelude::*;
use directive::{Count, Directive, LEFT, Passing, Piece, Pieces, Position, Size};
pub use number::general_notation;
use std::ffi::c_int;
use std::slice;

/// A format and its arguments. Whoever declares or makes one vouches that they agree.
pub type Format<'a> = Variadic<'a, &'a NSString>;

impl Format<'_> {
    pub fn render(self) -> Builder {
        let text = self.last.text();
        let format = text.units();
        let mut output = Builder::with_capacity(format.len() + 48);
        let mut arguments = Arguments { format, first: self.rest.clone(), next: self.rest, numbered: Vec::new() };
        for piece in Pieces::of(format) {
            match piece {
                Piece::Text(units) => output.push(units),
                // SAFETY: the arguments agree with the format.
                Piece::Directive(directive) => unsafe { convert(&mut output, &directive, &mut arguments) },
            }
        }
        output
    }
}

struct Arguments<'a> {
    format: Units<'a>,
    first: VaList,
    next: &'a mut VaList,
    /// The list as it stands before each argument, once the format has named one by position.
    numbered: Vec<VaList>,
}

impl Arguments<'_> {
    /// A list that starts with the argument.
    #[inline]
    fn take(&mut self, position: Position, passing: Passing) -> VaList {
        match position {
            Some(position) => self.take_numbered(position),
            None => skip(self.next, passing),
        }
    }

    #[cold]
    fn take_numbered(&mut self, position: usize) -> VaList {
        if self.numbered.is_empty() {
            // An argument that the format never uses is taken to be an integer or a pointer.
            let mut passings = vec![Passing::Integer; self.format.len()];
            for piece in Pieces::of(self.format) {
                if let Piece::Directive(directive) = piece
                    && let (Some(position), Some(passing)) = (directive.position, directive.passing())
                    && let Some(slot) = passings.get_mut(position)
                {
                    *slot = passing;
                }
            }
            self.numbered = passings.into_iter().map(|passing| skip(&mut self.first, passing)).collect();
        }
        let found = self.numbered.get(position).cloned();
        found.unwrap_or_else(|| raise!(NSInvalidArgumentException, "a format skips to argument {}", position + 1))
    }

    unsafe fn count(&mut self, count: Count) -> Option<isize> {
        match count {
            Count::Absent => None,
            Count::Given(count) => Some(count as isize),
            Count::Argument(position) => {
                // SAFETY: the caller vouches that a `*` has an `int`.
                Some(unsafe { self.take(position, Passing::Integer).integer::<c_int>() } as isize)
            }
        }
    }
}

/// Moves `list` past one argument, and returns it as it was.
#[inline]
fn skip(list: &mut VaList, passing: Passing) -> VaList {
    let before = list.clone();
    match passing {
        Passing::Integer => list.next_integer(),
        Passing::Double => list.next_double(),
        Passing::LongDouble => list.next_long_double(),
    };
    before
}

/// A directive's flags and counts, with each `*` read.
struct Layout {
    flags: u8,
    width: usize,
    precision: Option<usize>,
}

impl Layout {
    fn push_padded(&self, output: &mut Builder, units: Units) {
        let spare = self.width.saturating_sub(units.len());
        let after = if self.flags & LEFT != 0 { spare } else { 0 };
        output.push_repeated(b' ', spare - after);
        output.push(units.to_ascii().as_deref().map_or(units, Units::Ascii));
        output.push_repeated(b' ', after);
    }
}

/// # Safety
/// The arguments must agree with the directive.
#[inline]
unsafe fn convert(output: &mut Builder, directive: &Directive, arguments: &mut Arguments) {
    let Some(passing) = directive.passing() else {
        // This covers `%%`. As on Apple's systems, an unknown conversion shows its letter.
        return output.push(Units::Ascii(&[directive.conversion][..usize::from(directive.conversion != 0)]));
    };
    // SAFETY: each read below is of the type that the directive calls for.
    unsafe {
        let (width, precision) = (arguments.count(directive.width).unwrap_or(0), arguments.count(directive.precision));
        let flags = directive.flags | if width < 0 { LEFT } else { 0 };
        let layout =
            Layout { flags, width: width.unsigned_abs(), precision: precision.and_then(|it| it.try_into().ok()) };
        let is_plain = flags == 0 && width == 0 && precision.is_none();
        let mut argument = arguments.take(directive.position, passing);
        let mut digits = itoa::Buffer::new();
        let mut push_digits = |digits: &str| output.push(Units::Ascii(digits.as_bytes()));
        match (directive.conversion, directive.size) {
            (b'd' | b'i', Size::Int) if is_plain => push_digits(digits.format(argument.integer::<i32>())),
            (b'd' | b'i', Size::Long) if is_plain => push_digits(digits.format(argument.integer::<i64>())),
            (b'u', Size::Int) if is_plain => push_digits(digits.format(argument.integer::<u32>())),
            (b'u', Size::Long) if is_plain => push_digits(digits.format(argument.integer::<u64>())),
            (b'@', _) => {
                let object = Object::from_id(argument.integer());
                match object.and_then(Object::immutable_text) {
                    Some(text) => output.push(text.units()),
                    None => output
                        .push(object.and_then(Object::description).as_deref().unwrap_or(ns!("(null)")).text().units()),
                }
            }
            (b'C', _) | (b'c', Size::Long) => layout.push_padded(output, Units::Wide(&[argument.integer()])),
            (b'c', _) => layout.push_padded(output, Units::Wide(&[argument.integer::<u8>().into()])),
            (b'S', _) | (b's', Size::Long) => match terminated(argument.integer::<*const u16>(), layout.precision) {
                Some(units) => layout.push_padded(output, Units::Wide(units)),
                None => layout.push_padded(output, Units::Ascii(b"(null)")),
            },
            (b's', _) => match terminated(argument.integer::<*const u8>(), layout.precision).unwrap_or(b"(null)") {
                bytes if bytes.is_ascii() => layout.push_padded(output, Units::Ascii(bytes)),
                bytes => {
                    layout.push_padded(output, NSString::from_utf8(&String::from_utf8_lossy(bytes)).text().units())
                }
            },
            (b'd' | b'i' | b'u' | b'o' | b'x' | b'X' | b'p', _) => {
                layout.push_integer(output, directive, argument.integer())
            }
            // Writing through a format's argument is only ever an attack.
            (b'n', _) => {}
            _ => layout.push_real(output, directive, &argument),
        }
    }
}

/// The units before the first zero, up to `limit`.
///
/// # Safety
/// `start` must be null, or readable that far.
unsafe fn terminated<'a, T: Copy + Into<u16>>(start: *const T, limit: Option<usize>) -> Option<&'a [T]> {
    // SAFETY: the caller's promise.
    (!start.is_null()).then(|| unsafe {
        let length = (0..limit.unwrap_or(usize::MAX)).take_while(|&index| start.add(index).read().into() != 0).count();
        slice::from_raw_parts(start, length)
    })
}
