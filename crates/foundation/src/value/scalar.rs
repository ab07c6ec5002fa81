//! The value of a number, as plain data.

use crate::string::general_notation;
use std::cmp::Ordering;
use std::ffi::CStr;
use std::fmt;

/// As on Apple's systems, an unsigned value takes the next wider signed type, where that can hold it.
#[derive(Clone, Copy, Debug)]
pub enum Scalar {
    Bool(bool),
    Char(i8),
    Short(i16),
    Int(i32),
    Long(i64),
    /// Above `i64::MAX`.
    Unsigned(u64),
    Float(f32),
    Double(f64),
}

macro_rules! scalar_from {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for Scalar {
            #[inline(always)]
            fn from(value: $type) -> Self {
                Self::$variant(value as _)
            }
        }
    )*};
}

scalar_from!(bool => Bool, i8 => Char, u8 => Short, i16 => Short, u16 => Int, i32 => Int, u32 => Long);
scalar_from!(i64 => Long, isize => Long, f32 => Float, f64 => Double);

impl From<u64> for Scalar {
    #[inline(always)]
    fn from(value: u64) -> Self {
        i64::try_from(value).map_or(Self::Unsigned(value), Self::Long)
    }
}

impl From<usize> for Scalar {
    #[inline(always)]
    fn from(value: usize) -> Self {
        (value as u64).into()
    }
}

impl Default for Scalar {
    fn default() -> Self {
        Self::Int(0)
    }
}

/// A value with its type forgotten.
#[derive(Clone, Copy)]
enum Exact {
    Integer(i128),
    Real(f64),
}

impl Scalar {
    /// Reads the first bytes of `bytes` as the type that `encoding` names, if that is a number.
    pub fn decode(encoding: &[u8], bytes: [u8; 8]) -> Option<Self> {
        let bits = u64::from_le_bytes(bytes);
        Some(match encoding {
            b"B" => (bits as u8 != 0).into(),
            b"c" => (bits as i8).into(),
            b"C" => (bits as u8).into(),
            b"s" => (bits as i16).into(),
            b"S" => (bits as u16).into(),
            b"i" => (bits as i32).into(),
            b"I" => (bits as u32).into(),
            b"l" | b"q" => (bits as i64).into(),
            b"L" | b"Q" => bits.into(),
            b"f" => f32::from_bits(bits as u32).into(),
            b"d" => f64::from_bits(bits).into(),
            _ => return None,
        })
    }

    /// The type's encoding and size.
    #[inline]
    pub fn c_type(self) -> (&'static CStr, usize) {
        match self {
            Self::Bool(_) | Self::Char(_) => (c"c", 1),
            Self::Short(_) => (c"s", 2),
            Self::Int(_) => (c"i", 4),
            Self::Long(_) => (c"q", 8),
            Self::Unsigned(_) => (c"Q", 8),
            Self::Float(_) => (c"f", 4),
            Self::Double(_) => (c"d", 8),
        }
    }

    /// These start with the value in its C type.
    pub fn to_bytes(self) -> [u8; 8] {
        match self {
            Self::Float(value) => u64::from(value.to_bits()).to_le_bytes(),
            Self::Double(value) => value.to_le_bytes(),
            _ => self.to_unsigned().to_le_bytes(),
        }
    }

    #[inline(always)]
    fn exact(self) -> Exact {
        match self {
            Self::Bool(value) => Exact::Integer(value.into()),
            Self::Char(value) => Exact::Integer(value.into()),
            Self::Short(value) => Exact::Integer(value.into()),
            Self::Int(value) => Exact::Integer(value.into()),
            Self::Long(value) => Exact::Integer(value.into()),
            Self::Unsigned(value) => Exact::Integer(value.into()),
            Self::Float(value) => Exact::Real(value.into()),
            Self::Double(value) => Exact::Real(value),
        }
    }

    pub fn is_real(self) -> bool {
        matches!(self.exact(), Exact::Real(_))
    }

    #[inline(always)]
    pub fn to_signed(self) -> i64 {
        match self.exact() {
            Exact::Integer(value) => value as i64,
            Exact::Real(value) => value as i64,
        }
    }

    #[inline(always)]
    pub fn to_unsigned(self) -> u64 {
        match self.exact() {
            Exact::Real(value) if value > 0.0 => value as u64,
            _ => self.to_signed() as u64,
        }
    }

    #[inline(always)]
    pub fn to_double(self) -> f64 {
        match (self, self.exact()) {
            (Self::Unsigned(value), _) => value as f64,
            (_, Exact::Integer(value)) => value as i64 as f64,
            (_, Exact::Real(value)) => value,
        }
    }

    /// Compares exactly, whatever the types. NaN equals itself and is below all else, so the order is total.
    #[inline(always)]
    pub fn compare(self, other: Self) -> Ordering {
        match (self.exact(), other.exact()) {
            (Exact::Integer(first), Exact::Integer(second)) => first.cmp(&second),
            (Exact::Real(first), Exact::Real(second)) => compare_reals(first, second),
            (Exact::Integer(first), Exact::Real(second)) => compare_mixed(first, second),
            (Exact::Real(first), Exact::Integer(second)) => compare_mixed(second, first).reverse(),
        }
    }

    /// The same for equal values of any type. A whole number's is Apple's.
    #[inline(always)]
    pub fn hash(self) -> usize {
        const FACTOR: u64 = 2654435761;
        (match self.exact() {
            Exact::Integer(value) => (value.unsigned_abs() as u64).wrapping_mul(FACTOR),
            Exact::Real(value) if value.is_nan() => 0,
            Exact::Real(value) if value.abs() as u64 as f64 == value.abs() => (value.abs() as u64).wrapping_mul(FACTOR),
            Exact::Real(value) => (value.to_bits() ^ value.to_bits() >> 32).wrapping_mul(FACTOR),
        }) as usize
    }
}

#[inline]
fn compare_reals(first: f64, second: f64) -> Ordering {
    first.partial_cmp(&second).unwrap_or_else(|| second.is_nan().cmp(&first.is_nan()))
}

fn compare_mixed(integer: i128, real: f64) -> Ordering {
    // Rounding keeps the order, and a tie means that the real is whole.
    compare_reals(integer as f64, real).then_with(|| integer.cmp(&(real as i128)))
}

impl fmt::Display for Scalar {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Float(value) => formatter.write_str(&general_notation(value.into(), 7)),
            Self::Double(value) => formatter.write_str(&general_notation(value, 16)),
            Self::Unsigned(value) => formatter.write_str(itoa::Buffer::new().format(value)),
            _ => formatter.write_str(itoa::Buffer::new().format(self.to_signed())),
        }
    }
}
