//! Type encodings, as `@encode` and method signatures spell them, and the C layout of the types they name.
//!
//! ```
//! use objarc_abi::encoding::{Kind, Signature, Type};
//!
//! let (point, _rest) = Type::parse(b"{Point=cd}")?;
//! assert_eq!((point.size, point.alignment), (16, 8));
//! assert_eq!(point.members().map(|member| member.offset).collect::<Vec<_>>(), [0, 8]);
//!
//! let signature = Signature::parse(b"v24@0:8r*16")?;
//! assert_eq!(signature.result.kind, Kind::Void);
//! assert_eq!(signature.arguments().nth(2).unwrap().text, b"r*");
//! # Ok::<(), objarc_abi::encoding::Error>(())
//! ```

mod parser;
mod record;
mod signature;
#[cfg(test)]
mod tests;

pub use record::{Member, Members};
pub use signature::{Signature, skip_frame_offset};

use core::fmt;
use parser::Parser;

/// How deeply types may nest. It bounds the parser's stack.
pub const MAX_DEPTH: usize = 200;

/// One well-formed type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type<'a> {
    /// All of it, qualifiers included.
    pub text: &'a [u8],
    /// The bits of [`qualifier`].
    pub qualifiers: u32,
    pub kind: Kind<'a>,
    pub size: usize,
    /// A power of two.
    pub alignment: usize,
    /// False if the encoding leaves out the type or a member of it, which then counts as empty.
    pub is_complete: bool,
}

/// What a type is. The slices are the encodings of its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind<'a> {
    Void,
    /// A function, or a type that clang has no encoding for, such as a vector or `_Float16`.
    Unknown,
    Bool,
    Signed,
    Unsigned,
    Float,
    CString,
    Class,
    Selector,
    /// `class` is such as `NSString<NSCopying>`.
    Object {
        class: Option<&'a [u8]>,
    },
    Block {
        signature: Option<&'a [u8]>,
    },
    Pointer {
        target: &'a [u8],
    },
    Complex {
        part: &'a [u8],
    },
    Array {
        count: usize,
        element: &'a [u8],
    },
    Vector {
        element: &'a [u8],
    },
    /// Use [`Type::members`] to read `members`.
    Struct {
        name: &'a [u8],
        members: &'a [u8],
    },
    Union {
        name: &'a [u8],
        members: &'a [u8],
    },
    /// Only the GNU form gives the position, in bits from the struct's start. The size is that of the declared type.
    BitField {
        position: Option<usize>,
        width: usize,
    },
}

/// The bits of [`Type::qualifiers`]. All but `ATOMIC` are the `_F_` constants of `objc/encoding.h`.
pub mod qualifier {
    pub const CONST: u32 = 1;
    pub const IN: u32 = 1;
    pub const OUT: u32 = 2;
    pub const BYCOPY: u32 = 4;
    pub const BYREF: u32 = 8;
    pub const ONEWAY: u32 = 16;
    pub const GC_INVISIBLE: u32 = 32;
    pub const ATOMIC: u32 = 64;
}

/// The qualifiers that `text` starts with, and what follows them.
pub fn split_qualifiers(mut text: &[u8]) -> (u32, &[u8]) {
    let mut bits = 0;
    while let [code, rest @ ..] = text {
        bits |= match code {
            b'r' => qualifier::CONST,
            b'n' => qualifier::IN,
            b'o' => qualifier::OUT,
            b'N' => qualifier::IN | qualifier::OUT,
            b'O' => qualifier::BYCOPY,
            b'R' => qualifier::BYREF,
            b'V' => qualifier::ONEWAY,
            b'A' => qualifier::ATOMIC,
            b'|' => qualifier::GC_INVISIBLE,
            _ => break,
        };
        text = rest;
    }
    (bits, text)
}

impl<'a> Type<'a> {
    /// The first type in `text`, and what follows it.
    pub fn parse(text: &'a [u8]) -> Result<(Self, &'a [u8]), Error> {
        let mut parser = Parser::new(text);
        Ok((parser.whole_type()?, parser.rest))
    }

    /// The encoding without its qualifiers.
    pub fn unqualified(&self) -> &'a [u8] {
        split_qualifiers(self.text).1
    }

    /// What a pointer points to, or one element of an array, a vector or a complex number.
    pub fn element(&self) -> Option<Self> {
        match self.kind {
            Kind::Pointer { target: text }
            | Kind::Complex { part: text }
            | Kind::Array { element: text, .. }
            | Kind::Vector { element: text } => Parser::new(text).type_or_gap().ok(),
            _ => None,
        }
    }

    /// The members of a struct or a union. Other types have none.
    pub fn members(&self) -> Members<'a> {
        match self.kind {
            Kind::Struct { members, .. } => Members::resume(members, false, 0),
            Kind::Union { members, .. } => Members::resume(members, true, 0),
            _ => Members::resume(&[], false, 0),
        }
    }
}

/// Why an encoding was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error {
    pub problem: Problem,
    /// Counted in bytes from the start of the encoding.
    pub offset: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    EndsEarly,
    Unexpected(u8),
    TooDeep,
    TooLarge,
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.problem {
            Problem::EndsEarly => write!(out, "it ends too early"),
            Problem::Unexpected(byte) => write!(out, "unexpected '{}' at offset {}", byte.escape_ascii(), self.offset),
            Problem::TooDeep => write!(out, "it nests more than {MAX_DEPTH} deep"),
            Problem::TooLarge => write!(out, "a size is too large at offset {}", self.offset),
        }
    }
}

impl core::error::Error for Error {}
