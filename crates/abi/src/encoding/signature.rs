//! The encoding of a method or a block: the result and then each argument, each with an optional frame offset.

use super::parser::Parser;
use super::{Error, Type};

/// A well-formed signature.
#[derive(Clone, Copy, Debug)]
pub struct Signature<'a> {
    pub result: Type<'a>,
    /// `self` and `_cmd` count, and so does a block's own first argument.
    pub argument_count: usize,
    arguments: &'a [u8],
}

/// What follows the frame offset that `text` starts with. Old compilers gave the offset a sign.
pub fn skip_frame_offset(mut text: &[u8]) -> &[u8] {
    while let [b'0'..=b'9' | b'+' | b'-', rest @ ..] = text {
        text = rest;
    }
    text
}

impl<'a> Signature<'a> {
    pub fn parse(text: &'a [u8]) -> Result<Self, Error> {
        let mut parser = Parser::new(text);
        let result = if text.is_empty() { parser.whole_type() } else { parser.type_or_gap() }?;
        let arguments = skip_frame_offset(parser.rest);
        parser.rest = arguments;
        let mut argument_count = 0;
        while !parser.rest.is_empty() {
            next_argument(&mut parser)?;
            argument_count += 1;
        }
        Ok(Self { result, argument_count, arguments })
    }

    pub fn arguments(&self) -> impl Iterator<Item = Type<'a>> + use<'a> {
        let mut parser = Parser::new(self.arguments);
        core::iter::from_fn(move || next_argument(&mut parser).ok())
    }
}

fn next_argument<'a>(parser: &mut Parser<'a>) -> Result<Type<'a>, Error> {
    let argument = parser.whole_type()?;
    parser.rest = skip_frame_offset(parser.rest);
    Ok(argument)
}
