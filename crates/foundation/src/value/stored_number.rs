//! The classes that hold numbers: four in tagged pointers, and one on the heap for whatever does not fit.

use super::{NSNumber, Scalar, small_double};
use crate::prelude::*;

/// An integer has 56 bits, above two that give its C type.
const VALUE_SHIFT: usize = 8;
const TYPE_SHIFT: usize = 3;

class!(NSTaggedInteger: NSNumber, tag = 1);
class!(NSTaggedDouble: NSNumber, tag = 2);
class!(NSTaggedFloat: NSNumber, tag = 3);
class!(pub NSBoolean: NSNumber, tag = 5);
class!(NSHeapNumber: NSNumber, state = Scalar);

impl State for Scalar {}

impl NSBoolean {
    /// The bits of `@YES` or `@NO`.
    pub const fn pointer(value: bool) -> usize {
        (value as usize) << VALUE_SHIFT | Self::TAG
    }
}

impl NSNumber {
    #[inline(always)]
    pub fn of(value: impl Into<Scalar>) -> Owned<Self> {
        let integer = |value: i64, c_type: usize| {
            NSTaggedInteger::tagged((value as usize) << VALUE_SHIFT | c_type << TYPE_SHIFT).upcast()
        };
        match value.into() {
            Scalar::Bool(value) => NSBoolean::tagged(NSBoolean::pointer(value)).upcast(),
            Scalar::Char(value) => integer(value.into(), 0),
            Scalar::Short(value) => integer(value.into(), 1),
            Scalar::Int(value) => integer(value.into(), 2),
            Scalar::Long(value) if value << VALUE_SHIFT >> VALUE_SHIFT == value => integer(value, 3),
            Scalar::Float(value) => NSTaggedFloat::tagged((value.to_bits() as usize) << VALUE_SHIFT).upcast(),
            scalar @ Scalar::Double(value) => match small_double::pack(value) {
                Some(payload) => NSTaggedDouble::tagged(payload).upcast(),
                None => Self::on_heap(scalar),
            },
            scalar => Self::on_heap(scalar),
        }
    }

    #[inline(never)]
    fn on_heap(value: Scalar) -> Owned<Self> {
        NSHeapNumber::create(value).upcast()
    }

    /// Gives the value to `read`. The commonest kind has a path of its own, on which `read` folds to almost nothing.
    #[inline(always)]
    pub fn read<R>(&self, read: impl FnOnce(Scalar) -> R) -> R {
        match self.small_integer() {
            Some(value) => read(Scalar::Long(value)),
            None => read(self.scalar()),
        }
    }

    #[inline(always)]
    pub fn small_integer(&self) -> Option<i64> {
        self.exactly::<NSTaggedInteger>().map(|_| self.address() as i64 >> VALUE_SHIFT)
    }

    /// A user's subclass is read through `-objCType` and `-getValue:`.
    #[inline(never)]
    pub fn scalar(&self) -> Scalar {
        let payload = self.address() as i64 >> VALUE_SHIFT;
        match self.address() & objarc_abi::object::TAG_MASK {
            NSTaggedInteger::TAG => match self.address() >> TYPE_SHIFT & 3 {
                0 => Scalar::Char(payload as i8),
                1 => Scalar::Short(payload as i16),
                2 => Scalar::Int(payload as i32),
                _ => Scalar::Long(payload),
            },
            NSTaggedDouble::TAG => Scalar::Double(small_double::unpack(self.address())),
            NSTaggedFloat::TAG => Scalar::Float(f32::from_bits(payload as u32)),
            NSBoolean::TAG => Scalar::Bool(payload != 0),
            _ => self.exactly::<NSHeapNumber>().map_or_else(|| self.scalar_of_subclass(), |heap| *heap.state()),
        }
    }

    fn scalar_of_subclass(&self) -> Scalar {
        let (encoding, mut bytes) = (self.objCType(), self.contents());
        bytes.resize(8, 0);
        let scalar = bytes.first_chunk().and_then(|&bytes| Scalar::decode(encoding.to_bytes(), bytes));
        scalar.unwrap_or_else(|| raise!(NSInvalidArgumentException, "{encoding:?} is not the type of a number"))
    }

    /// For the primitive methods, which a user's subclass must override.
    pub(super) fn stored(&self, selector: &CStr) -> Scalar {
        let is_stored = !objarc_abi::object::is_in_memory(self.id()) || self.exactly::<NSHeapNumber>().is_some();
        if is_stored { self.scalar() } else { self.abstract_method(selector) }
    }
}
