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

/// The integer at the very start, and its length. A hexadecimal one may start with `0x`.
pub fn integer(text: Units, radix: u32) -> Option<(i128, usize)> {
    let (is_negative, mut rest) = sign(text);
    if radix == 16 && rest.byte(0) == b'0' && rest.byte(1) | 32 == b'x' && rest.byte(2).is_ascii_hexdigit() {
        rest = rest.after(2);
    }
    let digits = rest.iter().map_while(|unit| char::from_u32(unit.into())?.to_digit(radix));
    let add = |(sum, count): (u64, usize), digit: u32| {
        (sum.saturating_mul(radix.into()).saturating_add(digit.into()), count + 1)
    };
    let (size, count) = digits.fold((0, 0), add);
    (count > 0).then(|| (if is_negative { -i128::from(size) } else { size.into() }, text.len() - rest.len() + count))
}

/// Unlike a scanner, a string allows spaces after the sign.
fn long_value(text: Units) -> i64 {
    let (is_negative, rest) = sign(skip_spaces(text));
    let digits = Some(skip_spaces(rest)).filter(|digits| digits.byte(0).is_ascii_digit());
    let size = digits.and_then(|digits| integer(digits, 10)).map_or(0, |(size, _)| size);
    (if is_negative { -size } else { size }).clamp(i64::MIN.into(), i64::MAX.into()) as i64
}

/// The decimal number at the very start, and its length.
pub fn real(text: Units) -> Option<(f64, usize)> {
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
    let length = text.len() - rest.len();
    Some((text.slice(0..length).to_utf8().parse().ok()?, length))
}

methods!(
    impl NSString {
        fn longLongValue(&self) -> i64 {
            long_value(self.text().units())
        }

        fn integerValue(&self) -> i64 {
            long_value(self.text().units())
        }

        fn intValue(&self) -> i32 {
            long_value(self.text().units()).clamp(i32::MIN.into(), i32::MAX.into()) as i32
        }

        fn doubleValue(&self) -> f64 {
            real(skip_spaces(self.text().units())).map_or(0.0, |(value, _)| value)
        }

        fn floatValue(&self) -> f32 {
            self.doubleValue() as f32
        }

        fn boolValue(&self) -> bool {
            let text = self.text();
            let (_, rest) = sign(skip_spaces(text.units()));
            matches!(rest.skip_while(|byte| byte == b'0').byte(0), b'Y' | b'y' | b'T' | b't' | b'1'..=b'9')
        }
    }
);
