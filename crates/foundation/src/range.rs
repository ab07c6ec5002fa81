//! `NSRange`.

use crate::prelude::*;
use std::fmt;
use std::ops::Range;

/// `NSNotFound`.
pub const NOT_FOUND: usize = isize::MAX as usize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct NSRange {
    pub location: usize,
    pub length: usize,
}

plain!(NSRange = "{_NSRange=QQ}");

impl NSRange {
    pub const NOT_FOUND: Self = Self { location: NOT_FOUND, length: 0 };

    /// The range, which must lie within `count` elements. If not, this raises in the name of `method`.
    #[inline]
    pub fn within(self, count: usize, method: &str) -> Range<usize> {
        match self.location.checked_add(self.length) {
            Some(end) if end <= count => self.location..end,
            _ => raise!(NSRangeException, "{method}: range {self} extends beyond length {count}"),
        }
    }

    fn end(self) -> usize {
        self.location.wrapping_add(self.length)
    }
}

impl From<Range<usize>> for NSRange {
    #[inline]
    fn from(range: Range<usize>) -> Self {
        Self { location: range.start, length: range.len() }
    }
}

impl fmt::Display for NSRange {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{{{}, {}}}", self.location, self.length)
    }
}

functions!(
    fn NSUnionRange(first: NSRange, second: NSRange) -> NSRange {
        (first.location.min(second.location)..first.end().max(second.end())).into()
    }

    fn NSIntersectionRange(first: NSRange, second: NSRange) -> NSRange {
        let common = first.location.max(second.location)..first.end().min(second.end());
        if common.is_empty() { NSRange::default() } else { common.into() }
    }

    fn NSStringFromRange(range: NSRange) -> Owned<NSString> {
        NSString::from_utf8(&range.to_string())
    }

    fn NSRangeFromString(string: Option<&NSString>) -> NSRange {
        let text = string.map(NSString::to_string).unwrap_or_default();
        let mut numbers = text.split(|letter: char| !letter.is_ascii_digit()).filter(|digits| !digits.is_empty());
        let mut next = || numbers.next().map_or(0, |digits| digits.parse().unwrap_or(usize::MAX));
        NSRange { location: next(), length: next() }
    }
);
