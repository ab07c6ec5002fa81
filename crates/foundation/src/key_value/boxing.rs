//! Converts between objects and the C values that accessors and ivars hold.

use crate::prelude::*;
use crate::value::{NSNumber, NSValue, Scalar};
use objarc_abi::encoding::{Kind, Type};
use std::ffi::CString;

// Strings answer these as numbers do.
messages!(
    impl Object {
        fn boolValue(&self) -> bool;
        fn longLongValue(&self) -> i64;
        fn doubleValue(&self) -> f64;
    }
);

pub fn is_object(of_type: &Type) -> bool {
    matches!(of_type.kind, Kind::Object { .. } | Kind::Block { .. } | Kind::Class)
}

/// The letter of a number's type, with no qualifiers.
fn number_code(of_type: &Type) -> Option<u8> {
    let is_number = matches!(of_type.kind, Kind::Bool | Kind::Signed | Kind::Unsigned | Kind::Float);
    of_type.text.last().copied().filter(|_| is_number && of_type.size <= size_of::<u64>())
}

/// As on a Mac, pointers and selectors are not.
pub fn is_supported(of_type: &Type) -> bool {
    is_object(of_type) || number_code(of_type).is_some() || of_type.is_complete && of_type.text.ends_with(b"}")
}

pub fn boxed(of_type: &Type, bytes: &[u8]) -> Owned {
    let number = number_code(of_type).and_then(|code| {
        let mut word = [0; 8];
        word[..bytes.len()].copy_from_slice(bytes);
        // `BOOL` has the encoding of `unsigned char`.
        Scalar::decode(&[if code == b'C' && word[0] <= 1 { b'B' } else { code }], word)
    });
    if let Some(number) = number {
        return NSNumber::of(number).upcast();
    }
    let encoding = CString::new(of_type.text).expect("it is part of a C string");
    class::<NSValue>().valueWithBytes_objCType(bytes.as_ptr().cast(), &encoding).upcast()
}

pub fn unboxed(of_type: &Type, value: &Object) -> Vec<u8> {
    let number: Scalar = match (number_code(of_type), value.downcast::<NSNumber>()) {
        (None, _) => return structure(of_type, value),
        (Some(b'f'), _) => (value.doubleValue() as f32).into(),
        (Some(b'd'), _) => value.doubleValue().into(),
        (Some(b'B'), _) | (Some(b'c' | b'C'), None) => value.boolValue().into(),
        (_, Some(number)) => number.scalar().to_unsigned().into(),
        (_, None) => value.longLongValue().into(),
    };
    number.to_bytes()[..of_type.size].to_vec()
}

fn structure(of_type: &Type, value: &Object) -> Vec<u8> {
    let Some(value) = value.downcast::<NSValue>() else {
        raise!(NSInvalidArgumentException, "{} needs an NSValue, not a {}", of_type.text.escape_ascii(), value.isa())
    };
    let mut bytes = vec![0u8; of_type.size];
    value.getValue_size(bytes.as_mut_ptr().cast(), of_type.size);
    bytes
}
