//! Puts strings in order.

use super::Units;
use super::options::WIDTH_INSENSITIVE;
use super::options::{CASE_INSENSITIVE, DIACRITIC_INSENSITIVE, FORCED_ORDERING, INSENSITIVE, LITERAL, NUMERIC};
use crate::prelude::*;
use std::convert::identity;

/// In the order of units, once each side is folded.
pub fn compare(first: Units, second: Units, options: usize) -> Ordering {
    let order = match (first, second) {
        (Units::Ascii(first), Units::Ascii(second)) if options & (CASE_INSENSITIVE | NUMERIC) == 0 => {
            return first.cmp(second);
        }
        (Units::Ascii(_), Units::Ascii(_)) if options & CASE_INSENSITIVE != 0 => {
            by_rank(first, second, options, |unit| (unit as u8).to_ascii_lowercase())
        }
        _ if first.is_exact(options) && second.is_exact(options) => by_rank(first, second, options, identity),
        _ => folded_by_rank(first, second, options, identity),
    };
    match options & FORCED_ORDERING {
        0 => order,
        _ => order.then_with(|| compare(first, second, options & LITERAL)),
    }
}

/// As a dictionary does: by letters, then by accents, and then with lower case first.
fn collate(first: Units, second: Units, options: usize) -> Ordering {
    const SYMBOLS: &[u8] = b"\t\n\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$";
    let rank = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii_alphabetic() => 256 + 2 * usize::from(byte | 32) + usize::from(byte < b'a'),

        _ => SYMBOLS.iter().position(|&symbol| unit == u16::from(symbol)).unwrap_or(256 + 2 * usize::from(unit)),
    };
    let level = |ignored: usize| folded_by_rank(first, second, options | ignored, rank);
    level(INSENSITIVE)
        .then_with(|| level(CASE_INSENSITIVE))
        .then_with(|| level(0))
        .then_with(|| if options & FORCED_ORDERING != 0 { collate(first, second, 0) } else { Ordering::Equal })
}

fn folded_by_rank<R: Ord>(first: Units, second: Units, options: usize, rank: impl Fn(u16) -> R) -> Ordering {
    let [first, second] = [first, second].map(|text| text.fold(options, |_, _| {}));
    by_rank(first.units(), second.units(), options, rank)
}

#[inline]
fn by_rank<R: Ord>(mut first: Units, mut second: Units, options: usize, rank: impl Fn(u16) -> R) -> Ordering {
    if options & NUMERIC == 0 {
        return first.iter().map(&rank).cmp(second.iter().map(&rank));
    }
    loop {
        let order = match (first.get(0), second.get(0)) {
            (Some(0x30..=0x39), Some(0x30..=0x39)) => {
                let (left, right) = (take_number(&mut first), take_number(&mut second));
                left.len().cmp(&right.len()).then_with(|| left.iter().cmp(right.iter()))
            }
            (Some(left), Some(right)) => {
                (first, second) = (first.after(1), second.after(1));
                rank(left).cmp(&rank(right))
            }
            (left, right) => return left.cmp(&right),
        };
        if order.is_ne() {
            return order;
        }
    }
}

/// Takes the digits from the start of `text`, and returns them without leading zeros.
fn take_number<'a>(text: &mut Units<'a>) -> Units<'a> {
    let rest = text.skip_while(|byte| byte == b'0');
    *text = rest.skip_while(|byte| byte.is_ascii_digit());
    rest.slice(0..rest.len() - text.len())
}

impl NSString {
    /// Any string comes after nil.
    #[inline]
    fn order(&self, other: Option<&Self>, compare: impl FnOnce(Units, Units) -> Ordering) -> Ordering {
        other.map_or(Ordering::Greater, |other| compare(self.text().units(), other.text().units()))
    }
}

methods!(
    impl NSString {
        fn compare(&self, other: Option<&NSString>) -> Ordering {
            self.order(other, |first, second| compare(first, second, 0))
        }

        fn caseInsensitiveCompare(&self, other: Option<&NSString>) -> Ordering {
            self.compare_options(other, CASE_INSENSITIVE)
        }

        fn compare_options(&self, other: Option<&NSString>, options: usize) -> Ordering {
            self.order(other, |first, second| compare(first, second, options))
        }

        fn compare_options_range(&self, other: Option<&NSString>, options: usize, range: NSRange) -> Ordering {
            self.order(other, |first, second| compare(first.part(range, "compare:options:range:"), second, options))
        }

        fn localizedCompare(&self, other: Option<&NSString>) -> Ordering {
            self.order(other, |first, second| collate(first, second, 0))
        }

        fn localizedCaseInsensitiveCompare(&self, other: Option<&NSString>) -> Ordering {
            self.order(other, |first, second| collate(first, second, CASE_INSENSITIVE))
        }

        fn localizedStandardCompare(&self, other: Option<&NSString>) -> Ordering {
            const OPTIONS: usize = CASE_INSENSITIVE | NUMERIC | WIDTH_INSENSITIVE | FORCED_ORDERING;
            self.order(other, |first, second| collate(first, second, OPTIONS))
        }

        fn commonPrefixWithString_options(&self, other: &NSString, options: usize) -> Owned<Self> {
            let (text, other) = (self.text(), other.text().units().fold(options, |_, _| {}));
            let mut marks = Vec::new();
            let folded = text.units().fold(options, |folded, source| marks.push((folded, source)));
            let mut common = folded.units().iter().zip(other.units().iter()).take_while(|(a, b)| a == b).count();
            while options & (LITERAL | DIACRITIC_INSENSITIVE) == 0 && !other.units().parts_sequences(common) {
                common -= 1;
            }
            let end = marks.iter().rfind(|mark| mark.0 <= common).map_or(common, |mark| mark.1);
            Self::from_units(text.units().slice(0..end))
        }
    }
);
