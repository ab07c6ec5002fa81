//! Reads a date.

use super::pattern::{HALVES, MONTHS, Piece, WEEKDAYS};
use super::zone::{Region, split_offset};
use tz::UtcDateTime;

struct Reader<'a>(&'a str);

impl<'a> Reader<'a> {
    fn eat(&mut self, wanted: &str) -> bool {
        let split = self.0.split_at_checked(wanted.len()).filter(|(start, _)| start.eq_ignore_ascii_case(wanted));
        split.map(|(_, rest)| self.0 = rest).is_some()
    }

    fn digits(&mut self, most: usize) -> &'a str {
        let digits;
        (digits, self.0) = self.0.split_at(self.0.bytes().take(most).take_while(u8::is_ascii_digit).count());
        digits
    }

    /// Which of `names` comes next, whole or as its first three letters.
    fn name(&mut self, names: &[&str]) -> Option<u8> {
        names.iter().position(|name| self.eat(name) || self.eat(&name[..name.len().min(3)])).map(|index| index as u8)
    }
}

/// The seconds since 1970. As on a Mac, what the format leaves out comes from the start of 2000.
pub fn read(pieces: &[Piece], text: &str, region: &Region) -> Option<f64> {
    let (mut year, mut month, mut day, mut hour, mut minute, mut second) = (2000, 1, 1, 0, 0, 0);
    let (mut reader, mut fraction, mut half, mut offset) = (Reader(text.trim()), 0.0, None, None);
    for (index, &piece) in pieces.iter().enumerate() {
        let (letter, count) = match piece {
            Piece::Field(letter, count) => (letter, count),
            Piece::Text(letter) => {
                reader.0 =
                    if letter.is_whitespace() { reader.0.trim_start() } else { reader.0.strip_prefix(letter)? };
                continue;
            }
        };
        // Only its width can end a number that runs into another.
        let is_crowded = matches!(
            pieces.get(index + 1),
            Some(Piece::Field('y' | 'Y' | 'd' | 'H' | 'h' | 'm' | 's' | 'S', _) | Piece::Field('M', ..3))
        );
        let most = if is_crowded { count } else { usize::MAX };
        match (letter, count) {
            ('y' | 'Y', _) => {
                let digits = reader.digits(most);
                year = digits.parse().ok()?;
                if count == 2 && digits.len() == 2 {
                    year += if year < 50 { 2000 } else { 1900 };
                }
            }
            ('M' | 'L', 3..) => month = reader.name(&MONTHS)? + 1,
            ('M' | 'L', _) => month = reader.digits(most).parse().ok()?,
            ('d', _) => day = reader.digits(most).parse().ok()?,
            ('E', _) => _ = reader.name(&WEEKDAYS)?,
            ('a', _) => half = Some(reader.name(&HALVES)?),
            ('H', _) => hour = reader.digits(most).parse().ok()?,
            ('h', _) => hour = reader.digits(most).parse().ok().filter(|&hour: &u8| hour <= 12)? % 12,
            ('m', _) => minute = reader.digits(most).parse().ok()?,
            ('s', _) => second = reader.digits(most).parse().ok()?,
            ('S', _) => fraction = format!(".{}", reader.digits(most)).parse().ok()?,
            _ => (offset, reader.0) = split_offset(reader.0).map(|(offset, rest)| (Some(offset), rest))?,
        }
    }
    let hour = if half == Some(1) && hour < 12 { hour + 12 } else { hour };
    let shown =
        UtcDateTime::new(year, month, day, hour, minute, second, 0).ok().filter(|_| reader.0.is_empty())?.unix_time();
    Some(offset.map(|offset| shown - i64::from(offset)).or_else(|| region.time_showing(shown))? as f64 + fraction)
}
