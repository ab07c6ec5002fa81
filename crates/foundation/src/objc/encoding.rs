//! Type encodings, derived from Rust types at compile time.

use std::ffi::c_char;

/// The text that `@encode` gives, followed by zeros.
#[derive(Clone, Copy)]
pub struct Encoding {
    bytes: [u8; 127],
    length: u8,
}

/// A type that has a C counterpart.
pub trait Encode {
    const ENCODING: Encoding;
}

/// A type that a C pointer may point to.
pub trait Pointee {
    const POINTER: Encoding;
}

impl<T: Encode> Pointee for T {
    const POINTER: Encoding = match T::ENCODING.text() {
        b"c" | b"C" => Encoding::new("*"),
        text => Encoding::new("^").then(text),
    };
}

impl Encoding {
    pub const fn new(text: &str) -> Self {
        Self { bytes: [0; 127], length: 0 }.then(text.as_bytes())
    }

    /// The encoding of a method or function, given each parameter's encoding and size.
    pub const fn of_signature(result: Self, parameters: &[(Self, usize)]) -> Self {
        let (mut rest, mut offset, mut index) = (Self::new(""), 0, 0);
        while index < parameters.len() {
            let (encoding, size) = &parameters[index];
            // clang calls a class method's receiver an object.
            let is_class_receiver = index == 0
                && matches!((encoding.text(), parameters), (b"#", [_, (second, _), ..]) if matches!(second.text(), b":"));
            rest = rest.then(if is_class_receiver { b"@" } else { encoding.text() }).then_number(offset);
            // clang counts a small integer as an `int`.
            offset += if *size < 4 { 4 } else { *size };
            index += 1;
        }
        result.then_number(offset).then(rest.text())
    }

    pub const fn text(&self) -> &[u8] {
        self.bytes.split_at(self.length as usize).0
    }

    pub const fn as_ptr(&'static self) -> *const c_char {
        self.bytes.as_ptr().cast()
    }

    pub const fn then(mut self, text: &[u8]) -> Self {
        assert!(self.length as usize + text.len() < self.bytes.len(), "the encoding is too long");
        self.bytes.split_at_mut(self.length as usize).1.split_at_mut(text.len()).0.copy_from_slice(text);
        self.length += text.len() as u8;
        self
    }

    const fn then_number(self, number: usize) -> Self {
        let start = if number < 10 { self } else { self.then_number(number / 10) };
        start.then(&[b'0' + (number % 10) as u8])
    }
}
