//! Where the members of a struct or a union lie.

use super::parser::Parser;
use super::{Kind, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member<'a> {
    pub name: Option<&'a [u8]>,
    pub of_type: Type<'a>,
    /// In bytes. For a bit-field, that of the byte with its first bit.
    pub offset: usize,
}

/// Places members one after another, as C does.
#[derive(Clone)]
pub(super) struct Placer {
    pub is_union: bool,
    /// The first bit past every member so far.
    pub end_bit: usize,
}

impl Placer {
    /// `None` if the member would end past the last address.
    pub fn place<'a>(&mut self, name: Option<&'a [u8]>, of_type: Type<'a>) -> Option<Member<'a>> {
        let free = if self.is_union { 0 } else { self.end_bit };
        let aligned = free.checked_next_multiple_of(of_type.alignment.checked_mul(8)?)?;
        let (start, bits) = match of_type.kind {
            Kind::BitField { position: Some(position), width } => (position, width),
            Kind::BitField { position: None, width } if (1..=aligned - free).contains(&width) => (free, width),
            Kind::BitField { position: None, width } => (aligned, width),
            _ => (aligned, of_type.size.checked_mul(8)?),
        };
        self.end_bit = self.end_bit.max(start.checked_add(bits)?);
        Some(Member { name, of_type, offset: start / 8 })
    }
}

/// The members of a struct or a union, in order.
#[derive(Clone)]
pub struct Members<'a> {
    rest: &'a [u8],
    placer: Placer,
}

impl<'a> Members<'a> {
    /// Carries on from what [`Self::position`] returned. `rest` may run on past the last member.
    pub fn resume(rest: &'a [u8], is_union: bool, end_bit: usize) -> Self {
        Self { rest, placer: Placer { is_union, end_bit } }
    }

    /// The text still to read, and the bits taken so far.
    pub fn position(&self) -> (&'a [u8], usize) {
        (self.rest, self.placer.end_bit)
    }
}

impl<'a> Iterator for Members<'a> {
    type Item = Member<'a>;

    fn next(&mut self) -> Option<Member<'a>> {
        let mut parser = Parser::new(self.rest);
        let member = parser.member(&mut self.placer).ok()?;
        self.rest = parser.rest;
        Some(member)
    }
}
