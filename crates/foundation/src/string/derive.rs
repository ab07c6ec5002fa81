//! Strings made from others: parts, joins, changes of case and normal forms.

use super::{Builder, Units};
use crate::character_set::NSCharacterSet;
use crate::prelude::*;
use std::fmt::Write;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

impl NSString {
    /// The result of `change` on this text.
    pub fn mapped(&self, change: impl FnOnce(&str) -> String) -> Owned<Self> {
        Self::from_utf8(&change(&self.text().units().to_utf8()))
    }
}

#[inline]
fn joined(parts: &[Units]) -> Owned<NSString> {
    let mut output = Builder::with_capacity(parts.iter().map(|part| part.len()).sum());
    parts.iter().for_each(|&part| output.push(part));
    output.finish()
}

/// A word is a run of letters that have case. Marks and apostrophes do not end one.
fn capitalize(text: &str) -> String {
    let (mut output, mut in_word) = (String::with_capacity(text.len()), false);
    for letter in text.chars() {
        if in_word {
            output.extend(letter.to_lowercase());
        } else {
            let mut upper = letter.to_uppercase();
            output.extend(upper.next().into_iter().chain(upper.flat_map(char::to_lowercase)));
        }
        let continues = is_combining_mark(letter) || matches!(letter, '\'' | '’');
        in_word = letter.is_lowercase() || letter.is_uppercase() || in_word && continues;
    }
    output
}

/// What is before `index`, and the rest.
#[inline]
fn cut<'a>(units: Units<'a>, index: usize, method: &str) -> (Units<'a>, Units<'a>) {
    let length = units.len();
    if index > length {
        raise!(NSRangeException, "*** -[NSString {method}]: Index {index} out of bounds; string length {length}");
    }
    (units.slice(0..index), units.slice(index..length))
}

methods!(
    impl NSString {
        fn substringWithRange(&self, range: NSRange) -> Owned<Self> {
            Self::from_units(self.text().units().part(range, "substringWithRange:"))
        }

        fn substringToIndex(&self, length: usize) -> Owned<Self> {
            Self::from_units(cut(self.text().units(), length, "substringToIndex:").0)
        }

        fn substringFromIndex(&self, location: usize) -> Owned<Self> {
            Self::from_units(cut(self.text().units(), location, "substringFromIndex:").1)
        }

        fn stringByAppendingString(&self, more: &NSString) -> Owned<Self> {
            joined(&[self.text().units(), more.text().units()])
        }

        fn stringByAppendingFormat(&self, format: Format) -> Owned<Self> {
            let more = format.render();
            joined(&[self.text().units(), more.units()])
        }

        fn stringByReplacingCharactersInRange_withString(&self, range: NSRange, new: &NSString) -> Owned<Self> {
            let (text, new) = (self.text(), new.text());
            let range = range.within(text.units().len(), "-[NSString stringByReplacingCharactersInRange:withString:]");
            joined(&[text.units().slice(0..range.start), new.units(), text.units().after(range.end)])
        }

        fn stringByPaddingToLength_withString_startingAtIndex(
            &self,
            length: usize,
            padding: &NSString,
            start: usize,
        ) -> Owned<Self> {
            const METHOD: &str = "-[NSString stringByPaddingToLength:withString:startingAtIndex:]";
            if length <= self.length() {
                return self.substringToIndex(length);
            }
            let (mut output, padding) = (Builder::from(self.text().units()), padding.text());
            if start >= padding.units().len() {
                raise!(NSInvalidArgumentException, "{METHOD}: the padding has no index {start}");
            }
            // A negative length arrives as a huge one.
            if !output.try_reserve(length) {
                raise!(NSMallocException, "{METHOD}: no memory for length {length}");
            }
            let mut next = padding.units().after(start);
            while let missing @ 1.. = length - output.units().len() {
                output.push(next.slice(0..missing.min(next.len())));
                next = padding.units();
            }
            output.finish()
        }

        fn uppercaseString(&self) -> Owned<Self> {
            self.mapped(str::to_uppercase)
        }

        fn lowercaseString(&self) -> Owned<Self> {
            self.mapped(str::to_lowercase)
        }

        fn capitalizedString(&self) -> Owned<Self> {
            self.mapped(capitalize)
        }

        fn localizedUppercaseString(&self) -> Owned<Self> {
            self.uppercaseString()
        }

        fn localizedLowercaseString(&self) -> Owned<Self> {
            self.lowercaseString()
        }

        fn localizedCapitalizedString(&self) -> Owned<Self> {
            self.capitalizedString()
        }

        fn stringByFoldingWithOptions_locale(&self, options: usize, _locale: Id) -> Owned<Self> {
            Self::from_utf8(&self.text().units().fold(options, |_, _| {}).units().chars().nfc().collect::<String>())
        }

        fn decomposedStringWithCanonicalMapping(&self) -> Owned<Self> {
            self.mapped(|text| text.nfd().collect())
        }

        fn precomposedStringWithCanonicalMapping(&self) -> Owned<Self> {
            self.mapped(|text| text.nfc().collect())
        }

        fn decomposedStringWithCompatibilityMapping(&self) -> Owned<Self> {
            self.mapped(|text| text.nfkd().collect())
        }

        fn precomposedStringWithCompatibilityMapping(&self) -> Owned<Self> {
            self.mapped(|text| text.nfkc().collect())
        }

        fn stringByAddingPercentEncodingWithAllowedCharacters(&self, allowed: &NSCharacterSet) -> Owned<Self> {
            let mut output = Builder::default();
            for byte in self.to_string().bytes() {
                match byte.is_ascii() && allowed.contains(byte.into()) {
                    true => output.push(Units::Ascii(&[byte])),
                    false => _ = write!(output, "%{byte:02X}"),
                }
            }
            output.finish()
        }

        fn stringByRemovingPercentEncoding(&self) -> Option<Owned<Self>> {
            let text = self.to_string();
            let (mut rest, mut bytes) = (text.bytes(), Vec::new());
            while let Some(byte) = rest.next() {
                let mut digit = || char::from(rest.next()?).to_digit(16);
                bytes.push(if byte == b'%' { (digit()? << 4 | digit()?) as u8 } else { byte });
            }
            Some(Self::from_utf8(str::from_utf8(&bytes).ok()?))
        }
    }
);
