//! Finds one text in another. A search takes time in proportion to how far it goes, not to the whole text.

use crate::string::options::{ANCHORED, BACKWARDS, LITERAL};
use crate::string::{Builder, Units};
use memchr::memmem::{self, Finder};
use std::borrow::Cow;
use std::ops::Range;

pub struct Matcher<'a> {
    text: Units<'a>,
    options: usize,
    /// Whether the text must be folded, as the wanted text has been.
    folds: bool,
    /// For the wanted units, in the width of the text's. `None` if nothing can match.
    finder: Option<Finder<'a>>,
}

impl<'a> Matcher<'a> {
    #[inline]
    pub fn new(text: Units<'a>, wanted: Units<'a>, options: usize) -> Self {
        let folds = !wanted.is_exact(options);
        let finder = match folds {
            true => finder(text, wanted.fold(options, |_, _| {}).units()).map(Finder::into_owned),
            false => finder(text, wanted),
        };
        Self { text, options, folds, finder }
    }

    /// The first match in `range`, or the last if the search is backwards.
    #[inline]
    pub fn find(&self, range: Range<usize>) -> Option<Range<usize>> {
        let (finder, text) = (self.finder.as_ref()?, self.text.slice(range.clone()));
        let found = match self.folds {
            true => self.find_folded(finder, text),
            false => self.scan(finder, text, |found| {
                (self.options & LITERAL != 0 || text.parts_sequences(found.end)).then_some(found)
            }),
        }?;
        Some(range.start + found.start..range.start + found.end)
    }

    /// Every match in `range` that overlaps no earlier one, in the order of the search.
    #[inline]
    pub fn find_all(&self, mut range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        std::iter::from_fn(move || {
            let found = self.find(range.clone())?;
            range = if self.options & BACKWARDS != 0 { range.start..found.start } else { found.end..range.end };
            Some(found)
        })
    }

    /// Folds a window of the text, which grows until it holds a match.
    fn find_folded(&self, finder: &Finder, text: Units) -> Option<Range<usize>> {
        let mut size = 2 * finder.needle().len() + 16;
        loop {
            let mut window = match self.options & BACKWARDS {
                0 => 0..size.min(text.len()),
                _ => text.len().saturating_sub(size)..text.len(),
            };
            while !text.parts_sequences(window.start) {
                window.start -= 1;
            }
            while !text.parts_sequences(window.end) {
                window.end += 1;
            }
            let mut marks = Vec::new();
            let folded = text.slice(window.clone()).fold(self.options, |folded, source| marks.push((folded, source)));
            let source = |at: usize| match marks.is_empty() {
                true => Some(window.start + at),
                false => marks.binary_search_by_key(&at, |mark| mark.0).ok().map(|mark| window.start + marks[mark].1),
            };
            let found = self.scan(finder, folded.units(), |found| Some(source(found.start)?..source(found.end)?));
            let is_settled = self.options & ANCHORED != 0 && folded.units().as_bytes().len() >= finder.needle().len();
            if found.is_some() || is_settled || window.len() == text.len() {
                return found;
            }
            size *= 4;
        }
    }

    /// Offers each run of the wanted units to `accept`, until it takes one.
    #[inline]
    fn scan(
        &self,
        finder: &Finder,
        text: Units,
        accept: impl Fn(Range<usize>) -> Option<Range<usize>>,
    ) -> Option<Range<usize>> {
        let (bytes, wanted, shift) = (text.as_bytes(), finder.needle(), usize::from(matches!(text, Units::Wide(_))));
        let is_backwards = self.options & BACKWARDS != 0;
        let mut rest = match self.options & ANCHORED {
            0 => 0..bytes.len(),
            _ if is_backwards => bytes.len().checked_sub(wanted.len())?..bytes.len(),
            _ => 0..wanted.len().min(bytes.len()),
        };
        loop {
            let part = &bytes[rest.clone()];
            let at = rest.start + if is_backwards { memmem::rfind(part, wanted) } else { finder.find(part) }?;
            // A match of bytes may start in the middle of a unit.
            if at & shift == 0
                && let Some(found) = accept(at >> shift..(at + wanted.len()) >> shift)
            {
                return Some(found);
            }
            rest = if is_backwards { rest.start..at + wanted.len() - 1 } else { at + 1..rest.end };
        }
    }
}

#[inline]
fn finder<'a>(text: Units, wanted: Units<'a>) -> Option<Finder<'a>> {
    let owning = |bytes: &[u8]| Finder::new(bytes).into_owned();
    Some(match (text, wanted) {
        _ if wanted.is_empty() => return None,
        (Units::Ascii(_), _) => match wanted.to_ascii()? {
            Cow::Borrowed(bytes) => Finder::new(bytes),
            Cow::Owned(bytes) => owning(&bytes),
        },
        (_, Units::Wide(_)) => Finder::new(wanted.as_bytes()),
        (_, Units::Ascii(_)) => owning(Builder::Wide(wanted.iter().collect()).units().as_bytes()),
    })
}
