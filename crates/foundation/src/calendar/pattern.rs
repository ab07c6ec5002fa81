//! A date's format, in the notation of Unicode's Technical Standard 35.

use crate::prelude::*;

pub const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
pub const WEEKDAYS: [&str; 7] = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
pub const HALVES: [&str; 2] = ["AM", "PM"];

const FIELDS: &str = "yYMLdEaHhmsSZXxz";

#[derive(Clone, Copy)]
pub enum Piece {
    Text(char),
    /// A letter, and how often it is repeated.
    Field(char, usize),
}

/// Raises for a field that is not supported.
pub fn pieces(format: &str) -> Vec<Piece> {
    let (mut pieces, mut letters, mut is_quoted) = (Vec::new(), format.chars().peekable(), false);
    while let Some(letter) = letters.next() {
        if letter == '\'' && letters.next_if_eq(&'\'').is_none() {
            is_quoted = !is_quoted;
        } else if is_quoted || !letter.is_ascii_alphabetic() {
            pieces.push(Piece::Text(letter));
        } else if FIELDS.contains(letter) {
            pieces.push(Piece::Field(letter, 1 + std::iter::from_fn(|| letters.next_if_eq(&letter)).count()));
        } else {
            raise!(
                NSInvalidArgumentException,
                "the date format {format:?} has the field {letter}, which is not supported"
            );
        }
    }
    pieces
}
