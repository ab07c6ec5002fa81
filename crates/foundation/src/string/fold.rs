//! Removes the differences that a search or a comparison is to ignore.
//!
//! Text folds one sequence at a time: a character and the marks that follow it.

use super::options::{CASE_INSENSITIVE, DIACRITIC_INSENSITIVE, INSENSITIVE, LITERAL, WIDTH_INSENSITIVE};
use super::{Builder, Units};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{decompose_canonical, decompose_compatible, is_combining_mark};

/// Marks, and the letters that finish a Korean syllable.
fn extends(letter: char) -> bool {
    is_combining_mark(letter) || matches!(letter, '\u{1160}'..='\u{11FF}')
}

/// Marks that spell, such as the vowels of Indian scripts, are not diacritics.
fn is_diacritic(letter: char) -> bool {
    matches!(letter, '\u{300}'..='\u{36F}' | '\u{1AB0}'..='\u{1AFF}' | '\u{1DC0}'..='\u{1DFF}' | '\u{20D0}'..='\u{20FF}')
}

/// Whether a character is a whole sequence, with no other spelling.
fn stands_alone(unit: u16) -> bool {
    unit < 0xC0
        || char::from_u32(unit.into()).is_some_and(|letter| {
            let mut is_own_spelling = true;
            decompose_canonical(letter, |part| is_own_spelling &= part == letter);
            is_own_spelling && !extends(letter)
        })
}

impl Units<'_> {
    /// Whether `index` lies between two sequences, or at an end.
    #[inline]
    pub fn parts_sequences(self, index: usize) -> bool {
        index == 0
            || self.get(index).is_none_or(|unit| unit < 0x300)
            || !self.splits_pair(index) && !char::from_u32(self.code_point(index).0).is_some_and(extends)
    }

    /// Whether the text can only equal text with the same units.
    #[inline]
    pub fn is_exact(self, options: usize) -> bool {
        options & INSENSITIVE == 0
            && (options & LITERAL != 0 || matches!(self, Units::Ascii(_)) || self.iter().all(stands_alone))
    }

    /// `mark` is told where each sequence starts, and the last ends: in the result, and in this text. It is not told of
    /// ASCII text, where the two are the same.
    pub fn fold(self, options: usize, mut mark: impl FnMut(usize, usize)) -> Builder {
        if let Units::Ascii(bytes) = self {
            return Builder::Ascii(if options & CASE_INSENSITIVE != 0 {
                bytes.to_ascii_lowercase()
            } else {
                bytes.into()
            });
        }
        let is_literal = options & (LITERAL | DIACRITIC_INSENSITIVE) == LITERAL;
        let (mut folded, mut start) = (Vec::with_capacity(self.len()), 0);
        let parts = |&end: &usize| if is_literal { !self.splits_pair(end) } else { self.parts_sequences(end) };
        for end in (1..=self.len()).filter(parts) {
            mark(folded.len(), start);
            let push = |letter| push_folded(&mut folded, letter, options);
            match self.slice(start..end) {
                Units::Wide(&[unit @ ..128]) if options & CASE_INSENSITIVE != 0 => {
                    folded.push((unit as u8).to_ascii_lowercase().into())
                }
                Units::Wide(&[unit @ (..128 | 0xD800..0xE000)]) => folded.push(unit),
                sequence if is_literal => sequence.chars().for_each(push),
                sequence => sequence.chars().nfd().for_each(push),
            }
            start = end;
        }
        mark(folded.len(), start);
        Builder::Wide(folded)
    }
}

fn push_folded(folded: &mut Vec<u16>, letter: char, options: usize) {
    let mut encode = |letter: char| folded.extend_from_slice(letter.encode_utf16(&mut [0; 2]));
    let mut push = |letter: char| {
        if options & DIACRITIC_INSENSITIVE != 0 && is_diacritic(letter) {
        } else if options & CASE_INSENSITIVE != 0 && letter != 'ı' {
            // By way of upper case, so that ß is ss and the two sigmas are one.
            letter.to_lowercase().flat_map(char::to_uppercase).flat_map(char::to_lowercase).for_each(&mut encode)
        } else {
            encode(letter)
        }
    };
    if options & WIDTH_INSENSITIVE != 0 && matches!(letter, '\u{3000}' | '\u{FF00}'..='\u{FFEF}') {
        decompose_compatible(letter, push)
    } else {
        push(letter)
    }
}
