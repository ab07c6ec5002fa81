//! The grammar of one type. One pass checks the text and finds the layout.

use super::record::{Member, Placer};
use super::{Error, Kind, MAX_DEPTH, Problem, Type, qualifier, split_qualifiers};
use crate::WORD;

pub(super) struct Parser<'a> {
    pub rest: &'a [u8],
    length: usize,
    depth: usize,
    /// The next member's name may follow the type, and looks like the class in `@"Name"`.
    in_named_member: bool,
}

/// A type whose text and qualifiers are still to be filled in.
fn shape(kind: Kind, size: usize, alignment: usize) -> Type {
    Type { text: &[], qualifiers: 0, kind, size, alignment, is_complete: kind != Kind::Unknown }
}

fn pointer_sized(kind: Kind) -> Type {
    shape(kind, WORD, WORD)
}

/// The types that are one character.
fn scalar(code: u8) -> Option<Type<'static>> {
    let (kind, size) = match code {
        b'v' => (Kind::Void, 0),
        b'?' | b' ' => (Kind::Unknown, 0),
        b'B' => (Kind::Bool, 1),
        b'c' => (Kind::Signed, 1),
        b'C' => (Kind::Unsigned, 1),
        b's' => (Kind::Signed, 2),
        b'S' => (Kind::Unsigned, 2),
        b'i' => (Kind::Signed, 4),
        b'I' => (Kind::Unsigned, 4),
        // clang writes `q` for a 64-bit long. Hand-written GNUstep code means one by `l`.
        b'l' | b'q' => (Kind::Signed, 8),
        b'L' | b'Q' => (Kind::Unsigned, 8),
        b't' => (Kind::Signed, 16),
        b'T' => (Kind::Unsigned, 16),
        b'f' => (Kind::Float, 4),
        b'd' => (Kind::Float, 8),
        b'D' => (Kind::Float, 16),
        b'*' | b'%' => (Kind::CString, WORD),
        b'#' => (Kind::Class, WORD),
        b':' => (Kind::Selector, WORD),
        _ => return None,
    };
    Some(shape(kind, size, size.max(1)))
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { rest: text, length: text.len(), depth: 0, in_named_member: false }
    }

    pub fn whole_type(&mut self) -> Result<Type<'a>, Error> {
        if self.depth == MAX_DEPTH {
            return Err(self.error(Problem::TooDeep));
        }
        let start = self.rest;
        let qualifiers;
        (qualifiers, self.rest) = split_qualifiers(start);
        self.depth += 1;
        let mut parsed = self.unqualified_type()?;
        self.depth -= 1;
        if qualifiers & qualifier::ATOMIC != 0 && parsed.size <= 16 {
            parsed.size = parsed.size.next_power_of_two();
            parsed.alignment = parsed.size;
        }
        Ok(Type { text: self.since(start), qualifiers, ..parsed })
    }

    /// clang writes nothing for a vector, so a type may be missing where the text around it shows that.
    pub fn type_or_gap(&mut self) -> Result<Type<'a>, Error> {
        match split_qualifiers(self.rest) {
            (qualifiers, rest @ ([] | [b'0'..=b'9' | b']' | b'}' | b')' | b'>' | b'"' | b',', ..])) => {
                let start = core::mem::replace(&mut self.rest, rest);
                Ok(Type { text: self.since(start), qualifiers, ..shape(Kind::Unknown, 0, 1) })
            }
            _ => self.whole_type(),
        }
    }

    /// One member of a struct or a union, with its name if it has one.
    pub fn member(&mut self, placer: &mut Placer) -> Result<Member<'a>, Error> {
        let name = self.quoted()?;
        let outer = core::mem::replace(&mut self.in_named_member, name.is_some());
        let of_type = if name.is_some() { self.type_or_gap() } else { self.whole_type() }?;
        self.in_named_member = outer;
        placer.place(name, of_type).ok_or(self.error(Problem::TooLarge))
    }

    fn unqualified_type(&mut self) -> Result<Type<'a>, Error> {
        let Some((&code, rest)) = self.rest.split_first() else { return Err(self.unexpected()) };
        let unexpected = self.unexpected();
        self.rest = rest;
        match code {
            b'@' => self.object().map(pointer_sized),
            b'^' => Ok(pointer_sized(Kind::Pointer { target: self.type_or_gap()?.text })),
            b'{' => self.record(b'{', b'}'),
            b'(' => self.record(b'(', b')'),
            b'[' => self.array(),
            b'!' => self.vector(),
            b'b' => self.bit_field(),
            b'j' => {
                let part = self.whole_type()?;
                self.repeated(Kind::Complex { part: part.text }, part, 2)
            }
            _ => scalar(code).ok_or(unexpected),
        }
    }

    fn object(&mut self) -> Result<Kind<'a>, Error> {
        if self.take(b'?') {
            if !self.take(b'<') {
                return Ok(Kind::Block { signature: None });
            }
            let signature = self.balanced(b'<', b'>', b'>');
            self.expect(b'>')?;
            return Ok(Kind::Block { signature: Some(signature) });
        }
        let start = self.rest;
        let class = self.quoted()?;
        if self.in_named_member && !matches!(self.rest, [] | [b'"' | b'}' | b')' | b']', ..]) {
            self.rest = start;
            return Ok(Kind::Object { class: None });
        }
        Ok(Kind::Object { class })
    }

    fn record(&mut self, open: u8, close: u8) -> Result<Type<'a>, Error> {
        let name = self.balanced(open, close, b'=');
        let mut is_complete = self.take(b'=');
        let start = self.rest;
        let mut placer = Placer { is_union: open == b'(', end_bit: 0 };
        let mut alignment = 1;
        while self.rest.first() != Some(&close) {
            let member = self.member(&mut placer)?.of_type;
            is_complete &= member.is_complete;
            // Unnamed bit-fields count towards the alignment on AArch64, and not on x86-64.
            if cfg!(target_arch = "aarch64") || !matches!(member.kind, Kind::BitField { width: 0, .. }) {
                alignment = alignment.max(member.alignment);
            }
        }
        let members = self.since(start);
        self.expect(close)?;
        let kind = if placer.is_union { Kind::Union { name, members } } else { Kind::Struct { name, members } };
        let size = placer.end_bit.div_ceil(8).checked_next_multiple_of(alignment);
        Ok(Type { is_complete, ..shape(kind, size.ok_or(self.error(Problem::TooLarge))?, alignment) })
    }

    fn array(&mut self) -> Result<Type<'a>, Error> {
        let count = self.number()?;
        let element = self.type_or_gap()?;
        self.expect(b']')?;
        self.repeated(Kind::Array { count, element: element.text }, element, count)
    }

    fn repeated(&self, kind: Kind<'a>, element: Type<'a>, count: usize) -> Result<Type<'a>, Error> {
        let size = element.size.checked_mul(count).filter(|&size| size <= isize::MAX as usize);
        Ok(Type { kind, size: size.ok_or(self.error(Problem::TooLarge))?, ..element })
    }

    /// GCC's `![size,alignment element]`.
    fn vector(&mut self) -> Result<Type<'a>, Error> {
        self.expect(b'[')?;
        let size = self.number()?;
        self.expect(b',')?;
        let unexpected = self.unexpected();
        let alignment = self.number()?;
        if !alignment.is_power_of_two() {
            return Err(unexpected);
        }
        let element = self.whole_type()?.text;
        self.expect(b']')?;
        Ok(shape(Kind::Vector { element }, size, alignment))
    }

    /// GNU's `b position type width`, or NeXT's `b width`.
    fn bit_field(&mut self) -> Result<Type<'a>, Error> {
        let first = self.number()?;
        if let [code, b'0'..=b'9', ..] = *self.rest
            && let Some(unit) = scalar(code)
            && matches!(unit.kind, Kind::Bool | Kind::Signed | Kind::Unsigned)
        {
            self.take(code);
            return Ok(Type { kind: Kind::BitField { position: Some(first), width: self.number()? }, ..unit });
        }
        let size = if first > 32 { 8 } else { 4 };
        Ok(shape(Kind::BitField { position: None, width: first }, size, size))
    }

    fn number(&mut self) -> Result<usize, Error> {
        let too_large = self.error(Problem::TooLarge);
        let digits = self.until(|byte| !byte.is_ascii_digit());
        if digits.is_empty() {
            return Err(self.unexpected());
        }
        let append = |number: usize, digit: &u8| number.checked_mul(10)?.checked_add(usize::from(digit - b'0'));
        digits.iter().try_fold(0, append).ok_or(too_large)
    }

    fn quoted(&mut self) -> Result<Option<&'a [u8]>, Error> {
        if !self.take(b'"') {
            return Ok(None);
        }
        let text = self.until(|byte| byte == b'"');
        self.expect(b'"')?;
        Ok(Some(text))
    }

    /// The text up to a `close` or a `stop` that is outside any inner brackets, which C++ names have.
    fn balanced(&mut self, open: u8, close: u8, stop: u8) -> &'a [u8] {
        let mut depth = 0usize;
        self.until(|byte| {
            if depth == 0 && (byte == close || byte == stop) {
                return true;
            }
            depth = depth + usize::from(byte == open) - usize::from(byte == close);
            false
        })
    }

    fn until(&mut self, mut stops: impl FnMut(u8) -> bool) -> &'a [u8] {
        let text;
        (text, self.rest) = self.rest.split_at(self.rest.iter().take_while(|&&byte| !stops(byte)).count());
        text
    }

    fn take(&mut self, byte: u8) -> bool {
        self.rest.strip_prefix(&[byte]).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, byte: u8) -> Result<(), Error> {
        if self.take(byte) { Ok(()) } else { Err(self.unexpected()) }
    }

    fn since(&self, start: &'a [u8]) -> &'a [u8] {
        &start[..start.len() - self.rest.len()]
    }

    fn unexpected(&self) -> Error {
        self.error(self.rest.first().map_or(Problem::EndsEarly, |&byte| Problem::Unexpected(byte)))
    }

    fn error(&self, problem: Problem) -> Error {
        Error { problem, offset: self.length - self.rest.len() }
    }
}
