//! Gives the engine Unicode's word boundaries, though its `\b` looks only at the byte on each side.
//!
//! Each character of the text becomes four: an ASCII stand-in, a mark, itself, and the stand-in again. Each piece of the
//! pattern that took one character takes all four, so `\b`, `^` and `$` see only stand-ins.

use super::classes::Class;

/// A noncharacter. One in the text is read as U+FFFD.
const MARK: char = '\u{FFFF}';

pub fn pad_text(text: &str) -> String {
    let word = Class::of_escape('w').expect("there is such a class");
    let padded = |letter: char| {
        let stand_in = match letter {
            _ if letter.is_ascii() => letter,
            _ if word.has(letter) => '_',
            _ => ' ',
        };
        [stand_in, MARK, if letter == MARK { char::REPLACEMENT_CHARACTER } else { letter }, stand_in]
    };
    text.chars().flat_map(padded).collect()
}

/// `piece` matches one character.
pub fn pad_piece(piece: &str) -> String {
    format!(r"(?:[\x00-\x7F]{MARK}{piece}[\x00-\x7F])")
}

/// The first character of padded text, and how many bytes it takes there.
pub fn first_letter(text: &str) -> Option<(char, usize)> {
    text.chars().nth(2).map(|letter| (letter, letter.len_utf8() + MARK.len_utf8() + 2))
}

/// Whether `rest` starts between two characters of the original. Only an empty match can start anywhere else.
pub fn is_aligned(rest: &str) -> bool {
    rest.is_empty() || rest.chars().nth(1) == Some(MARK)
}
