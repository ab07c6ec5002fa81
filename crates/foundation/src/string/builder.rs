//! Text that grows.

use super::{NSString, Units};
use crate::prelude::*;
use std::fmt;
use std::ops::Range;

/// It holds ASCII until something else is added.
#[derive(Clone)]
pub enum Builder {
    Ascii(Vec<u8>),
    Wide(Vec<u16>),
}

impl Default for Builder {
    #[inline]
    fn default() -> Self {
        Self::Ascii(Vec::new())
    }
}

impl From<Units<'_>> for Builder {
    #[inline]
    fn from(units: Units) -> Self {
        match units {
            Units::Ascii(bytes) => Self::Ascii(bytes.to_vec()),
            Units::Wide(units) => Self::Wide(units.to_vec()),
        }
    }
}

impl Builder {
    #[inline]
    pub fn with_capacity(capacity: usize) -> Self {
        Self::Ascii(Vec::with_capacity(capacity))
    }

    #[inline]
    pub fn units(&self) -> Units<'_> {
        match self {
            Self::Ascii(bytes) => Units::Ascii(bytes),
            Self::Wide(units) => Units::Wide(units),
        }
    }

    #[inline]
    pub fn push(&mut self, more: Units) {
        match (&mut *self, more) {
            (Self::Ascii(bytes), Units::Ascii(more)) => bytes.extend_from_slice(more),
            (Self::Wide(units), Units::Ascii(more)) => units.extend(more.iter().map(|&byte| u16::from(byte))),
            (_, Units::Wide(more)) => self.widen().extend_from_slice(more),
        }
    }

    #[inline]
    pub fn push_str(&mut self, more: &str) {
        if more.is_ascii() {
            self.push(Units::Ascii(more.as_bytes()))
        } else {
            self.widen().extend(more.encode_utf16())
        }
    }

    /// Appends `count` copies of an ASCII character.
    #[inline]
    pub fn push_repeated(&mut self, byte: u8, count: usize) {
        match self {
            _ if count == 0 => {}
            Self::Ascii(bytes) => bytes.resize(bytes.len() + count, byte),
            Self::Wide(units) => units.resize(units.len() + count, byte.into()),
        }
    }

    /// Makes room for `extra` more units, if there is the memory.
    pub fn try_reserve(&mut self, extra: usize) -> bool {
        match self {
            Self::Ascii(bytes) => bytes.try_reserve(extra).is_ok(),
            Self::Wide(units) => units.try_reserve(extra).is_ok(),
        }
    }

    pub fn replace(&mut self, range: Range<usize>, new: Units) {
        match (&mut *self, new) {
            (Self::Ascii(bytes), Units::Ascii(new)) => drop(bytes.splice(range, new.iter().copied())),
            _ => drop(self.widen().splice(range, new.iter())),
        }
    }

    #[inline]
    pub fn widen(&mut self) -> &mut Vec<u16> {
        if let Self::Ascii(bytes) = self {
            *self = Self::Wide(bytes.iter().map(|&byte| byte.into()).collect());
        }
        let Self::Wide(units) = self else { unreachable!() };
        units
    }

    /// An immutable string of the text so far.
    #[inline]
    pub fn finish(&self) -> Owned<NSString> {
        NSString::from_units(self.units())
    }
}

impl fmt::Write for Builder {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push_str(text);
        Ok(())
    }
}
