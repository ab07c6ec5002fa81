//! Reads UTF-16 units as characters.

use super::Units;
use std::ops::Range;

impl<'a> Units<'a> {
    /// Whether `index` lies between the halves of a surrogate pair.
    #[inline]
    pub fn splits_pair(self, index: usize) -> bool {
        matches!(self.get(index), Some(0xDC00..0xE000))
            && matches!(self.get(index.wrapping_sub(1)), Some(0xD800..0xDC00))
    }

    /// The code point that starts at `index`, and where it lies. An unpaired surrogate stands for itself.
    #[inline]
    pub fn code_point(self, index: usize) -> (u32, Range<usize>) {
        let unit = |index| u32::from(self.get(index).unwrap_or(0));
        match self.splits_pair(index + 1) {
            true => (0x10000 + ((unit(index) & 0x3FF) << 10 | unit(index + 1) & 0x3FF), index..index + 2),
            false => (unit(index), index..index + 1),
        }
    }

    #[inline]
    pub fn code_points(self) -> impl DoubleEndedIterator<Item = (u32, Range<usize>)> + 'a {
        (0..self.len()).filter(move |&index| !self.splits_pair(index)).map(move |index| self.code_point(index))
    }

    /// An unpaired surrogate becomes U+FFFD.
    pub fn chars(self) -> impl Iterator<Item = char> + 'a {
        char::decode_utf16(self.iter()).map(|letter| letter.unwrap_or(char::REPLACEMENT_CHARACTER))
    }
}
