//! Composed characters, words, sentences, lines and paragraphs.

use super::Units;
use crate::prelude::*;
use std::ops::Range;
use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

const BY_LINES: usize = 0;
const BY_PARAGRAPHS: usize = 1;
const BY_CHARACTERS: usize = 2;
const BY_WORDS: usize = 3;
const BY_SENTENCES: usize = 4;
const REVERSE: usize = 1 << 8;
const SUBSTRING_NOT_REQUIRED: usize = 1 << 9;

/// A piece of text, and the same with the separators that belong to it.
#[derive(Clone)]
struct Segment {
    contents: Range<usize>,
    enclosing: Range<usize>,
}

impl Units<'_> {
    /// Whether `index` lies between two composed characters. Unlike Unicode's graphemes, CR and LF are two.
    fn parts_characters(self, index: usize) -> bool {
        if index == 0 || index >= self.len() || self.slice(index - 1..index + 1).iter().all(|unit| unit < 0x300) {
            return true;
        }
        if self.splits_pair(index) {
            return false;
        }
        let mut reach = 4;
        loop {
            let mut start = index.saturating_sub(reach);
            start -= usize::from(self.splits_pair(start));
            let before = self.slice(start..index).to_utf8();
            let chunk = format!("{before}{}", self.slice(self.code_point(index).1).to_utf8());
            // The cursor needs to know only whether more text comes before the chunk.
            let offset = start.min(1);
            let mut cursor = GraphemeCursor::new(offset + before.len(), offset + chunk.len(), true);
            match cursor.is_boundary(&chunk, offset) {
                Err(_) if start > 0 => reach *= 4,
                answer => return answer.unwrap_or(true),
            }
        }
    }

    /// `range`, grown to hold whole composed characters.
    fn whole_characters(self, range: Range<usize>) -> Range<usize> {
        let parts = |&index: &usize| self.parts_characters(index);
        (0..=range.start).rfind(parts).unwrap_or(0)..(range.end..self.len()).find(parts).unwrap_or(self.len())
    }

    /// The lines or paragraphs that `range` touches.
    fn lines_around(self, range: Range<usize>, kind: usize) -> Segment {
        let ends = |&index: &usize| match self.get(index) {
            Some(0xA | 0xD | 0x2029) => true,
            Some(0x85 | 0x2028) => kind == BY_LINES,
            _ => false,
        };
        let is_crlf = |index: usize| self.byte(index) == b'\r' && self.byte(index.wrapping_add(1)) == b'\n';
        let settled = |index: usize| index - usize::from(is_crlf(index.wrapping_sub(1)));
        let start = (0..settled(range.start)).rfind(ends).map_or(0, |end| end + 1);
        let last = settled(range.end - usize::from(!range.is_empty()));
        let end = (last..self.len()).find(ends).unwrap_or(self.len());
        Segment { contents: start..end, enclosing: start..self.len().min(end + 1 + usize::from(is_crlf(end))) }
    }

    fn words(self) -> Vec<Segment> {
        let (mut words, mut done) = (Vec::<Segment>::new(), 0);
        for piece in self.to_utf8().split_word_bounds() {
            let contents = done..done + piece.encode_utf16().count();
            done = contents.end;
            if piece.chars().any(char::is_alphanumeric) {
                let start = words.last().map_or(0, |last| last.enclosing.end);
                words.push(Segment { contents, enclosing: start..done });
            } else if let Some(last) = words.last_mut() {
                last.enclosing.end = done;
            }
        }
        words
    }

    fn sentences(self) -> Vec<Segment> {
        let mut done = 0;
        let segment = |piece: &str| {
            let contents = done..done + piece.encode_utf16().count();
            done = contents.end;
            Segment { enclosing: contents.clone(), contents }
        };
        self.to_utf8().split_sentence_bounds().map(segment).collect()
    }

    /// Calls `visit` with each segment until it returns false.
    fn walk(self, options: usize, mut visit: impl FnMut(Segment) -> bool) {
        let (kind, is_reversed) = (options & 0xFF, options & REVERSE != 0);
        if let BY_WORDS | BY_SENTENCES = kind {
            let mut all = if kind == BY_WORDS { self.words() } else { self.sentences() }.into_iter();
            while if is_reversed { all.next_back() } else { all.next() }.is_some_and(&mut visit) {}
            return;
        }
        let mut rest = 0..self.len();
        while let Some(index) = if is_reversed { rest.next_back() } else { rest.next() } {
            let segment = match kind {
                BY_LINES | BY_PARAGRAPHS => self.lines_around(index..index + 1, kind),
                BY_CHARACTERS => {
                    let contents = self.whole_characters(index..index + 1);
                    Segment { enclosing: contents.clone(), contents }
                }
                _ => raise!(NSInvalidArgumentException, "a string cannot be enumerated with options {options}"),
            };
            rest = if is_reversed { 0..segment.enclosing.start } else { segment.enclosing.end..self.len() };
            if !visit(segment) {
                return;
            }
        }
    }
}

impl NSString {
    fn lines_around(&self, range: NSRange, kind: usize) -> Segment {
        let text = self.text();
        text.units().lines_around(range.within(text.units().len(), "-[NSString lineRangeForRange:]"), kind)
    }
}

impl Segment {
    fn report(self, start: Out<usize>, end: Out<usize>, contents_end: Out<usize>) {
        start.set(self.enclosing.start);
        end.set(self.enclosing.end);
        contents_end.set(self.contents.end);
    }
}

methods!(
    impl NSString {
        fn rangeOfComposedCharacterSequenceAtIndex(&self, location: usize) -> NSRange {
            self.rangeOfComposedCharacterSequencesForRange(NSRange { location, length: 1 })
        }

        fn rangeOfComposedCharacterSequencesForRange(&self, range: NSRange) -> NSRange {
            let text = self.text();
            let range = range.within(text.units().len(), "-[NSString rangeOfComposedCharacterSequencesForRange:]");
            text.units().whole_characters(range).into()
        }

        fn lineRangeForRange(&self, range: NSRange) -> NSRange {
            self.lines_around(range, BY_LINES).enclosing.into()
        }

        fn paragraphRangeForRange(&self, range: NSRange) -> NSRange {
            self.lines_around(range, BY_PARAGRAPHS).enclosing.into()
        }

        fn getLineStart_end_contentsEnd_forRange(
            &self,
            start: Out<usize>,
            end: Out<usize>,
            contents_end: Out<usize>,
            range: NSRange,
        ) {
            self.lines_around(range, BY_LINES).report(start, end, contents_end)
        }

        fn getParagraphStart_end_contentsEnd_forRange(
            &self,
            start: Out<usize>,
            end: Out<usize>,
            contents_end: Out<usize>,
            range: NSRange,
        ) {
            self.lines_around(range, BY_PARAGRAPHS).report(start, end, contents_end)
        }

        fn enumerateLinesUsingBlock(&self, block: &Block<(&NSString, &Stop)>) {
            let (string, stop) = (self.frozen(), Stop::default());
            let text = string.text();
            text.units().walk(BY_LINES, |line| {
                block.call((&Self::from_units(text.units().slice(line.contents)), &stop));
                !stop.is_set()
            })
        }

        /// The block may edit a mutable string within the enclosing range, which moves the ranges after it.
        fn enumerateSubstringsInRange_options_usingBlock(
            &self,
            range: NSRange,
            options: usize,
            block: &Block<(Option<&NSString>, NSRange, NSRange, &Stop)>,
        ) {
            let (string, stop) = (self.frozen(), Stop::default());
            let text = string.text();
            let part = text.units().part(range, "enumerateSubstringsInRange:options:usingBlock:");
            part.walk(options, |Segment { contents, enclosing }| {
                let growth = if options & REVERSE == 0 { self.length().wrapping_sub(text.units().len()) } else { 0 };
                let place = |it: Range<usize>| NSRange {
                    location: (range.location + it.start).wrapping_add(growth),
                    length: it.len(),
                };
                let is_wanted = options & SUBSTRING_NOT_REQUIRED == 0;
                let substring = is_wanted.then(|| Self::from_units(part.slice(contents.clone())));
                block.call((substring.as_deref(), place(contents), place(enclosing), &stop));
                !stop.is_set()
            })
        }
    }
);
