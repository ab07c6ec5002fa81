//! Strings of up to eight ASCII characters, held in the pointer as clang holds a short literal.
//!
//! The characters take seven bits each, from the top. The length is in the bits above the tag.

use super::Units;
use crate::prelude::*;

const CAPACITY: usize = 8;
const LENGTH_SHIFT: usize = 3;

const fn shift(index: usize) -> usize {
    57 - 7 * index
}

class!(pub NSTaggedPointerString: NSString, tag = 4);

pub struct Unpacked {
    bytes: [u8; CAPACITY],
    length: usize,
}

impl Unpacked {
    #[inline(always)]
    pub fn units(&self) -> Units<'_> {
        Units::Ascii(&self.bytes[..self.length.min(CAPACITY)])
    }
}

impl NSTaggedPointerString {
    #[inline]
    pub fn pack(ascii: &[u8]) -> Option<Owned<Self>> {
        let characters = ascii.iter().enumerate().map(|(index, &byte)| usize::from(byte) << shift(index));
        (ascii.len() <= CAPACITY).then(|| Self::tagged(characters.sum::<usize>() | ascii.len() << LENGTH_SHIFT))
    }

    #[inline(always)]
    pub fn unpack(&self) -> Unpacked {
        let bits = self.address();
        let bytes = std::array::from_fn(|index| (bits >> shift(index)) as u8 & 127);
        Unpacked { bytes, length: bits >> LENGTH_SHIFT & 15 }
    }
}

methods!(
    impl NSTaggedPointerString {
        fn length(&self) -> usize {
            self.unpack().units().len()
        }

        fn characterAtIndex(&self, index: usize) -> u16 {
            self.unpack().units().at(index)
        }
    }
);
