//! Writes a date.

use super::pattern::{HALVES, MONTHS, Piece, WEEKDAYS};
use super::zone::{Region, offset_text};
use tz::UtcDateTime;

/// `seconds` are since 1970. `None` if the year is out of range.
pub fn write(pieces: &[Piece], seconds: f64, region: &Region) -> Option<String> {
    let milliseconds = Some((seconds * 1e3).round()).filter(|it| it.is_finite())? as i64;
    let (time, fraction) = (milliseconds.div_euclid(1000), milliseconds.rem_euclid(1000));
    let (offset, abbreviation) = region.at(time);
    let date = UtcDateTime::from_timespec(time + i64::from(offset), 0).ok()?;
    let field = |letter, count: usize| {
        let number = |value: i32| format!("{value:0width$}", width = count.min(u16::MAX.into()));
        let name = |name: &str| name.chars().take([3, usize::MAX, 1][count.clamp(3, 5) - 3]).collect();
        // A week runs from Sunday, and belongs to the year that it ends in.
        let is_next_years = letter == 'Y' && date.month() == 12 && date.month_day() + 6 - date.week_day() > 31;
        let year = date.year().saturating_add(is_next_years.into());
        match (letter, count) {
            ('y' | 'Y', 2) => number(year.rem_euclid(100)),
            ('y' | 'Y', _) => number(year),
            ('M' | 'L', ..3) => number(date.month().into()),
            ('M' | 'L', _) => name(MONTHS[usize::from(date.month()) - 1]),
            ('d', _) => number(date.month_day().into()),
            ('E', _) => name(WEEKDAYS[usize::from(date.week_day())]),
            ('a', _) => HALVES[usize::from(date.hour() / 12)].into(),
            ('H', _) => number(date.hour().into()),
            ('h', _) => number((i32::from(date.hour()) + 11) % 12 + 1),
            ('m', _) => number(date.minute().into()),
            ('s', _) => number(date.second().into()),
            ('S', _) => format!("{fraction:03}").chars().chain(std::iter::repeat('0')).take(count).collect(),
            ('z', _) => abbreviation.into(),
            ('X', _) | ('Z', 5) if offset == 0 => "Z".into(),
            ('Z', 4) => format!("GMT{}", if offset == 0 { String::new() } else { offset_text(offset, ":") }),
            ('X' | 'x', 1) if offset % 3600 == 0 => offset_text(offset, "")[..3].into(),
            ('X' | 'x', 3) | (_, 5) => offset_text(offset, ":"),
            _ => offset_text(offset, ""),
        }
    };
    let text = |piece: &Piece| match *piece {
        Piece::Text(letter) => letter.into(),
        Piece::Field(letter, count) => field(letter, count),
    };
    Some(pieces.iter().map(text).collect::<Vec<String>>().concat())
}
