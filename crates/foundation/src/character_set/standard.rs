//! The sets that have names.

use super::NSCharacterSet;
use super::members::Members;
use crate::prelude::*;
use unicode_properties::GeneralCategory::{self, *};

const LETTERS: [GeneralCategory; 5] = [UppercaseLetter, LowercaseLetter, TitlecaseLetter, ModifierLetter, OtherLetter];
const MARKS: [GeneralCategory; 3] = [NonspacingMark, SpacingMark, EnclosingMark];
const PUNCTUATION: [GeneralCategory; 7] = [
    ConnectorPunctuation,
    DashPunctuation,
    OpenPunctuation,
    ClosePunctuation,
    InitialPunctuation,
    FinalPunctuation,
    OtherPunctuation,
];
const BLANKS: &str = "\t\u{200B}";
const NEWLINES: &str = "\n\u{B}\u{C}\r\u{85}\u{2028}\u{2029}";

fn set(categories: &[&[GeneralCategory]], others: &[&str]) -> Members {
    Members::of(&categories.concat(), others.concat().chars().map(u32::from))
}

/// What any part of a URL may hold, and `others`.
fn url_set(others: &str) -> Members {
    let alphanumerics = (0..128).filter(u8::is_ascii_alphanumeric);
    Members::of(&[], alphanumerics.chain("!$&'()*+,-.;=_~".bytes()).chain(others.bytes()).map(u32::from))
}

macro_rules! standard_sets {
    ($($name:ident = $members:expr;)*) => {
        methods!(impl Class<NSCharacterSet> {$(
            fn $name(&self) -> Owned<NSCharacterSet> {
                static SHARED: Lazy<Owned<NSCharacterSet>> = Lazy::new(|| NSCharacterSet::of($members));
                self.holding(SHARED.clone())
            }
        )*});
    };
}

standard_sets! {
    whitespaceCharacterSet = set(&[&[SpaceSeparator]], &[BLANKS]);
    whitespaceAndNewlineCharacterSet = set(&[&[SpaceSeparator]], &[BLANKS, NEWLINES]);
    newlineCharacterSet = set(&[], &[NEWLINES]);
    controlCharacterSet = set(&[&[Control, GeneralCategory::Format]], &[]);
    decimalDigitCharacterSet = set(&[&[DecimalNumber]], &[]);
    letterCharacterSet = set(&[&LETTERS, &MARKS], &[]);
    lowercaseLetterCharacterSet = set(&[&[LowercaseLetter]], &[]);
    uppercaseLetterCharacterSet = set(&[&[UppercaseLetter, TitlecaseLetter]], &[]);
    capitalizedLetterCharacterSet = set(&[&[TitlecaseLetter]], &[]);
    nonBaseCharacterSet = set(&[&MARKS], &[]);
    alphanumericCharacterSet = set(&[&LETTERS, &MARKS, &[DecimalNumber, LetterNumber, OtherNumber]], &[]);
    punctuationCharacterSet = set(&[&PUNCTUATION], &[]);
    symbolCharacterSet = set(&[&[MathSymbol, CurrencySymbol, ModifierSymbol, OtherSymbol]], &[]);
    illegalCharacterSet = set(&[&[Unassigned]], &[]);
    URLUserAllowedCharacterSet = url_set("");
    URLPasswordAllowedCharacterSet = url_set("");
    URLHostAllowedCharacterSet = url_set(":[]");
    URLPathAllowedCharacterSet = url_set("/:@");
    URLQueryAllowedCharacterSet = url_set("/:?@");
    URLFragmentAllowedCharacterSet = url_set("/:?@");
}
