//! Reads the number at the start of a string. Text with none gives 0, and a number too large gives the type's limit.

use super::Units;
use crate::prelude::*;

fn skip_spaces(text: Units) -> Units {
    text.after(text.chars().take_while(|letter| letter.is_whitespace()).count())
}

/// Whether the text starts with a minus, and what follows any sign.
fn sign(text: Units) -> (bool, Units) {
    (text.byte(0) == b'-', text.after(usize::from(matches!(text.byte(0), b'-' | b'+'))))
}

fn skip_digits(text: Units) -> Units {
    text.skip_while(|byte| byte.is_ascii_digit())
}

fn integer(text: Units) -> i64 {
    let (is_negative, rest) = sign(skip_spaces(text));
    let digits = skip_spaces(rest).iter().map_while(|unit| char::from_u32(unit.into())?.to_digit(10)).map(i64::from);
    digits.fold(0, |sum: i64, digit| sum.saturating_mul(10).saturating_add(if is_negative { -digit } else { digit }))
}

fn real(text: Units) -> f64 {
    let text = skip_spaces(text);
    let mut rest = skip_digits(sign(text).1);
    if rest.byte(0) == b'.' {
        rest = skip_digits(rest.after(1));
    }
    if matches!(rest.byte(0), b'e' | b'E')
        && let (_, exponent) = sign(rest.after(1))
        && exponent.byte(0).is_ascii_digit()
    {
        rest = skip_digits(exponent);
    }
    text.slice(0..text.len() - rest.len()).to_utf8().parse().unwrap_or(0.0)
}

methods!(
    impl NSString {
        fn longLongValue(&self) -> i64 {
            integer(self.text().units())
        }

        fn integerValue(&self) -> i64 {
            integer(self.text().units())
        }

        fn intValue(&self) -> i32 {
            integer(self.text().units()).clamp(i32::MIN.into(), i32::MAX.into()) as i32
        }

        fn doubleValue(&self) -> f64 {
            real(self.text().units())
        }

        fn floatValue(&self) -> f32 {
            real(self.text().units()) as f32
        }

        fn boolValue(&self) -> bool {
            let text = self.text();
            let (_, rest) = sign(skip_spaces(text.units()));
            matches!(rest.skip_while(|byte| byte == b'0').byte(0), b'Y' | b'y' | b'T' | b't' | b'1'..=b'9')
        }
    }
);
