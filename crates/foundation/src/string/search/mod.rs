//! Searching, and what is built on it: replacing, splitting and trimming.

mod matcher;
pub mod pattern;

use super::options::{ANCHORED, BACKWARDS, CASE_INSENSITIVE, DIACRITIC_INSENSITIVE, REGULAR_EXPRESSION};
use super::{Builder, NSMutableString, Units};
use crate::character_set::NSCharacterSet;
use crate::collection::NSArray;
use crate::prelude::*;
use matcher::Matcher;
use pattern::Pattern;
use std::ops::Range;

impl NSString {
    pub fn whole(&self) -> NSRange {
        (0..self.length()).into()
    }

    /// The text of `range` with each match replaced, and how many there were.
    fn replaced(&self, wanted: &Self, new: &Self, options: usize, range: NSRange) -> (Builder, usize) {
        if options & REGULAR_EXPRESSION != 0 && wanted.length() > 0 {
            return Pattern::for_search(wanted, options).replace(self, range, options & ANCHORED != 0, new);
        }
        let (text, wanted, new) = (self.text(), wanted.text(), new.text());
        let text = text.units().part(range, "replaceOccurrencesOfString:withString:options:range:");
        let mut output = Builder::default();
        let limit = if options & ANCHORED != 0 { 1 } else { usize::MAX };
        let mut matches: Vec<_> =
            Matcher::new(text, wanted.units(), options).find_all(0..text.len()).take(limit).collect();
        if options & BACKWARDS != 0 {
            matches.reverse();
        }
        let mut done = 0;
        for found in &matches {
            output.push(text.slice(done..found.start));
            output.push(new.units());
            done = found.end;
        }
        if !matches.is_empty() {
            output.push(text.after(done));
        }
        (output, matches.len())
    }
}

#[inline]
fn split(text: Units, separators: impl Iterator<Item = Range<usize>>) -> Owned<NSArray> {
    let (mut parts, mut done) = (Vec::new(), 0);
    for separator in separators.chain(std::iter::once(text.len()..text.len())) {
        parts.push(NSString::from_units(text.slice(done..separator.start)).upcast());
        done = separator.end;
    }
    NSArray::from_vec(parts)
}

fn shifted(found: Option<Range<usize>>, by: usize) -> NSRange {
    found.map_or(NSRange::NOT_FOUND, |found| (by + found.start..by + found.end).into())
}

methods!(
    impl NSString {
        fn hasPrefix(&self, prefix: &NSString) -> bool {
            let (text, prefix) = (self.text(), prefix.text());
            let (text, prefix) = (text.units(), prefix.units());
            (1..=text.len()).contains(&prefix.len()) && text.slice(0..prefix.len()) == prefix
        }

        fn hasSuffix(&self, suffix: &NSString) -> bool {
            let (text, suffix) = (self.text(), suffix.text());
            let (text, suffix) = (text.units(), suffix.units());
            (1..=text.len()).contains(&suffix.len()) && text.after(text.len() - suffix.len()) == suffix
        }

        fn containsString(&self, wanted: &NSString) -> bool {
            self.rangeOfString(wanted).length > 0
        }

        fn localizedCaseInsensitiveContainsString(&self, wanted: &NSString) -> bool {
            self.rangeOfString_options(wanted, CASE_INSENSITIVE).length > 0
        }

        fn localizedStandardContainsString(&self, wanted: &NSString) -> bool {
            self.localizedStandardRangeOfString(wanted).length > 0
        }

        fn localizedStandardRangeOfString(&self, wanted: &NSString) -> NSRange {
            self.rangeOfString_options(wanted, CASE_INSENSITIVE | DIACRITIC_INSENSITIVE)
        }

        fn rangeOfString(&self, wanted: &NSString) -> NSRange {
            self.rangeOfString_options_range(wanted, 0, self.whole())
        }

        fn rangeOfString_options(&self, wanted: &NSString, options: usize) -> NSRange {
            self.rangeOfString_options_range(wanted, options, self.whole())
        }

        fn rangeOfString_options_range(&self, wanted: &NSString, options: usize, range: NSRange) -> NSRange {
            if options & REGULAR_EXPRESSION != 0 && wanted.length() > 0 {
                let groups = Pattern::for_search(wanted, options).first(self, range, options & ANCHORED != 0);
                return shifted(groups.and_then(|groups| groups[0].clone()), 0);
            }
            let (text, wanted) = (self.text(), wanted.text());
            let text = text.units().part(range, "rangeOfString:options:range:");
            shifted(Matcher::new(text, wanted.units(), options).find(0..text.len()), range.location)
        }

        fn rangeOfCharacterFromSet(&self, set: &NSCharacterSet) -> NSRange {
            self.rangeOfCharacterFromSet_options(set, 0)
        }

        fn rangeOfCharacterFromSet_options(&self, set: &NSCharacterSet, options: usize) -> NSRange {
            self.rangeOfCharacterFromSet_options_range(set, options, self.whole())
        }

        fn rangeOfCharacterFromSet_options_range(
            &self,
            set: &NSCharacterSet,
            options: usize,
            range: NSRange,
        ) -> NSRange {
            let text = self.text();
            let points = text.units().part(range, "rangeOfCharacterFromSet:options:range:").code_points();
            let limit = if options & ANCHORED != 0 { 1 } else { usize::MAX };
            let is_member = |(point, range)| set.contains(point).then_some(range);
            let found = match options & BACKWARDS {
                0 => points.take(limit).find_map(is_member),
                _ => points.rev().take(limit).find_map(is_member),
            };
            shifted(found, range.location)
        }

        fn componentsSeparatedByString(&self, separator: &NSString) -> Owned<NSArray> {
            let (text, separator) = (self.text(), separator.text());
            split(text.units(), Matcher::new(text.units(), separator.units(), 0).find_all(0..text.units().len()))
        }

        fn componentsSeparatedByCharactersInSet(&self, set: &NSCharacterSet) -> Owned<NSArray> {
            let text = self.text();
            split(text.units(), text.units().code_points().filter_map(|(point, at)| set.contains(point).then_some(at)))
        }

        fn stringByTrimmingCharactersInSet(&self, set: &NSCharacterSet) -> Owned<Self> {
            let text = self.text();
            let mut kept = text.units().code_points().filter(|(point, _)| !set.contains(*point));
            let first = kept.next().map_or(0..0, |(_, range)| range);
            let end = kept.next_back().map_or(first.end, |(_, range)| range.end);
            self.substringWithRange((first.start..end).into())
        }

        fn stringByReplacingOccurrencesOfString_withString(&self, wanted: &NSString, new: &NSString) -> Owned<Self> {
            self.stringByReplacingOccurrencesOfString_withString_options_range(wanted, new, 0, self.whole())
        }

        fn stringByReplacingOccurrencesOfString_withString_options_range(
            &self,
            wanted: &NSString,
            new: &NSString,
            options: usize,
            range: NSRange,
        ) -> Owned<Self> {
            match self.replaced(wanted, new, options, range) {
                (_, 0) => self.frozen(),
                (part, _) if range == self.whole() => part.finish(),
                (part, _) => self.stringByReplacingCharactersInRange_withString(range, &part.finish()),
            }
        }
    }
);

methods!(
    impl NSMutableString {
        fn replaceOccurrencesOfString_withString_options_range(
            &self,
            wanted: &NSString,
            new: &NSString,
            options: usize,
            range: NSRange,
        ) -> usize {
            let (part, count) = self.replaced(wanted, new, options, range);
            if count > 0 {
                self.replaceCharactersInRange_withString(range, &part.finish());
            }
            count
        }
    }
);
