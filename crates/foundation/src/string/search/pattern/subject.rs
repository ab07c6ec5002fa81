//! The text to be searched, as the UTF-8 that the engine reads.
//!
//! A loop of searches passes less of the same string each time. So a thread keeps its last conversion, and uses it
//! for any range inside it.

use super::padding;
use crate::prelude::*;
use crate::string::Units;
use std::cell::Cell;
use std::iter;
use std::ops::Range;
use std::rc::Rc;

/// How many characters lie between two marks.
const STRIDE: usize = 32;
/// Text as short as this is not worth keeping.
const SHORT: usize = 256;

pub enum Subject<'a> {
    /// The text, and the index in the string at which it starts.
    Ascii(&'a str, usize),
    /// A conversion, and the bytes of it that are wanted.
    Wide(Rc<Conversion>, Range<usize>),
}

pub struct Conversion {
    string: Weak<NSString>,
    revision: Option<usize>,
    indexes: Range<usize>,
    text: String,
    is_padded: bool,
    marks: Vec<Place>,
}

/// A place between two characters.
#[derive(Clone, Copy)]
struct Place {
    index: usize,
    byte: usize,
}

fn places(text: &str, is_padded: bool, start: Place) -> impl Iterator<Item = Place> {
    iter::successors(Some(start), move |&Place { index, byte }| {
        let (letter, size) = match is_padded {
            true => padding::first_letter(&text[byte..])?,
            false => text[byte..].chars().next().map(|letter| (letter, letter.len_utf8()))?,
        };
        Some(Place { index: index + letter.len_utf16(), byte: byte + size })
    })
}

impl Conversion {
    fn new(units: Units, indexes: Range<usize>, is_padded: bool) -> Self {
        let text = units.slice(indexes.clone()).to_utf8();
        let text = if is_padded { padding::pad_text(&text) } else { text.into_owned() };
        let marks = places(&text, is_padded, Place { index: indexes.start, byte: 0 }).step_by(STRIDE).collect();
        Self { string: Weak::default(), revision: None, indexes, text, is_padded, marks }
    }

    fn of(string: &NSString, units: Units, indexes: Range<usize>, is_padded: bool) -> Rc<Self> {
        thread_local!(static LAST: [Cell<Option<Rc<Conversion>>>; 2] = const { [Cell::new(None), Cell::new(None)] });
        let (revision, slot) = (string.revision(), usize::from(is_padded));
        if revision.is_none() || indexes.len() <= SHORT {
            return Rc::new(Self::new(units, indexes, is_padded));
        }
        let serves = |last: &Rc<Self>| {
            let is_inside = last.indexes.start <= indexes.start && indexes.end <= last.indexes.end;
            is_inside && last.revision == revision && last.string.load().is_some_and(|known| known.is(string))
        };
        let last = LAST.try_with(|last| last[slot].take()).ok().flatten().filter(serves);
        let conversion = last.unwrap_or_else(|| {
            Rc::new(Self { string: Weak::new(string), revision, ..Self::new(units, indexes, is_padded) })
        });
        _ = LAST.try_with(|last| last[slot].set(Some(conversion.clone())));
        conversion
    }

    /// The first place that `is_reached`.
    fn find(&self, is_reached: impl Fn(&Place) -> bool) -> Place {
        let mark = self.marks[self.marks.partition_point(|mark| !is_reached(mark)).saturating_sub(1)];
        places(&self.text, self.is_padded, mark).find(is_reached).expect("the place is in the text")
    }
}

impl<'a> Subject<'a> {
    /// `units` are those of `string`. Only text beyond ASCII is ever padded.
    pub fn new(string: &NSString, units: Units<'a>, indexes: Range<usize>, is_padded: bool) -> Self {
        if let Some(text) = units.slice(indexes.clone()).as_str() {
            return Self::Ascii(text, indexes.start);
        }
        let splits = units.splits_pair(indexes.start) || units.splits_pair(indexes.end);
        let conversion = match splits {
            true => Rc::new(Conversion::new(units, indexes.clone(), is_padded)),
            false => Conversion::of(string, units, indexes.clone(), is_padded),
        };
        let [start, end] = [indexes.start, indexes.end].map(|index| conversion.find(|place| place.index >= index).byte);
        Self::Wide(conversion, start..end)
    }

    pub fn is_wide(&self) -> bool {
        matches!(self, Self::Wide(..))
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Ascii(text, _) => text,
            Self::Wide(conversion, bytes) => &conversion.text[bytes.clone()],
        }
    }

    /// The index in the string of a place in [`Self::text`].
    pub fn index_at(&self, byte: usize) -> usize {
        match self {
            Self::Ascii(_, start) => start + byte,
            Self::Wide(conversion, bytes) => conversion.find(|place| place.byte >= bytes.start + byte).index,
        }
    }
}
