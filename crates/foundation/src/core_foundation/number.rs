//! `CFNumber` and `CFBoolean`.

use super::{Allocator, TypeId};
use crate::prelude::*;
use crate::value::{NSBoolean, NSDate, NSNumber, Scalar};

#[unsafe(no_mangle)]
static kCFBooleanTrue: usize = NSBoolean::pointer(true);
#[unsafe(no_mangle)]
static kCFBooleanFalse: usize = NSBoolean::pointer(false);

/// The encoding of each `CFNumberType`, from 1.
const ENCODINGS: &[u8; 16] = b"csiqfdcsiqqfdqqd";

/// The value that `bytes` have as that type.
fn decode(number_type: isize, bytes: [u8; 8]) -> Scalar {
    let encoding = ENCODINGS.get((number_type as usize).wrapping_sub(1));
    let scalar = encoding.and_then(|&encoding| Scalar::decode(&[encoding], bytes));
    scalar.unwrap_or_else(|| raise!(NSInvalidArgumentException, "{number_type} is not a CFNumberType"))
}

methods!(
    impl NSNumber {
        fn _cfTypeID(&self) -> usize {
            if self.exactly::<NSBoolean>().is_some() { CFBooleanGetTypeID() } else { CFNumberGetTypeID() }
        }
    }
);

functions!(
    fn CFBooleanGetTypeID() -> usize {
        TypeId::Boolean as usize
    }

    fn CFBooleanGetValue(boolean: &NSNumber) -> bool {
        boolean.boolValue()
    }

    fn CFNumberGetTypeID() -> usize {
        TypeId::Number as usize
    }

    fn CFNumberCreate(_allocator: Allocator, number_type: isize, value: *const c_void) -> Owned<NSNumber> {
        let (mut bytes, size) = ([0; 8], decode(number_type, [0; 8]).c_type().1);
        // SAFETY: the caller passes a value of that type.
        bytes[..size].copy_from_slice(unsafe { c_array(value.cast(), size) });
        NSNumber::of(decode(number_type, bytes))
    }

    /// Returns whether the type holds the value exactly.
    fn CFNumberGetValue(number: &NSNumber, number_type: isize, buffer: *mut c_void) -> bool {
        let value = number.scalar();
        let converted = match decode(number_type, value.to_signed().to_le_bytes()) {
            Scalar::Float(_) => Scalar::Float(value.to_double() as f32),
            Scalar::Double(_) => Scalar::Double(value.to_double()),
            integer => integer,
        };
        // SAFETY: the caller's buffer has room for that type.
        unsafe { fill(buffer.cast(), &converted.to_bytes()[..converted.c_type().1]) };
        converted.compare(value).is_eq()
    }

    fn CFNumberGetType(number: &NSNumber) -> isize {
        let encoding = number.scalar().c_type().0.to_bytes()[0].to_ascii_lowercase();
        ENCODINGS.iter().take_while(|&&known| known != encoding).count() as isize + 1
    }

    fn CFNumberGetByteSize(number: &NSNumber) -> isize {
        number.scalar().c_type().1 as isize
    }

    fn CFNumberIsFloatType(number: &NSNumber) -> bool {
        number.scalar().is_real()
    }

    fn CFNumberCompare(first: &NSNumber, second: &NSNumber, _context: *mut c_void) -> Ordering {
        first.compare(second)
    }

    fn CFAbsoluteTimeGetCurrent() -> f64 {
        NSDate::current_time()
    }
);
