//! Converts between text and bytes.

use super::Units;
use crate::prelude::*;
use encoding_rs::Encoding as Legacy;
use std::borrow::Cow;
use unicode_normalization::UnicodeNormalization;

pub const ASCII: usize = 1;
pub const UTF8: usize = 4;
pub const LATIN1: usize = 5;
pub const UTF16: usize = 10;
pub const WINDOWS_1252: usize = 12;
pub const MAC_ROMAN: usize = 30;
pub const UTF16_BIG: usize = 0x9000_0100;
pub const UTF16_LITTLE: usize = 0x9400_0100;
pub const UTF32: usize = 0x8C00_0100;
pub const UTF32_BIG: usize = 0x9800_0100;
pub const UTF32_LITTLE: usize = 0x9C00_0100;

/// The byte order marks, each with its family and its exact encoding. A longer mark comes before its prefix.
const MARKS: [(&[u8], usize, usize); 5] = [
    (b"\xEF\xBB\xBF", UTF8, UTF8),
    (b"\xFF\xFE\0\0", UTF32, UTF32_LITTLE),
    (b"\0\0\xFE\xFF", UTF32, UTF32_BIG),
    (b"\xFF\xFE", UTF16, UTF16_LITTLE),
    (b"\xFE\xFF", UTF16, UTF16_BIG),
];

fn legacy(encoding: usize) -> Option<&'static Legacy> {
    Some(match encoding {
        3 => encoding_rs::EUC_JP,
        8 => encoding_rs::SHIFT_JIS,
        9 => encoding_rs::ISO_8859_2,
        11 => encoding_rs::WINDOWS_1251,
        WINDOWS_1252 => encoding_rs::WINDOWS_1252,
        13 => encoding_rs::WINDOWS_1253,
        14 => encoding_rs::WINDOWS_1254,
        15 => encoding_rs::WINDOWS_1250,
        21 => encoding_rs::ISO_2022_JP,
        MAC_ROMAN => encoding_rs::MACINTOSH,
        _ => return None,
    })
}

/// The size of the smallest character, and of the zero that ends a C string.
pub fn unit_size(encoding: usize) -> usize {
    match encoding {
        UTF16 | UTF16_BIG | UTF16_LITTLE => 2,
        UTF32 | UTF32_BIG | UTF32_LITTLE => 4,
        _ => 1,
    }
}

/// The most bytes that one UTF-16 unit can take.
pub fn widest(encoding: usize) -> usize {
    match legacy(encoding) {
        Some(legacy) if !legacy.is_single_byte() => 8,
        _ if encoding == UTF8 => 3,
        _ => unit_size(encoding),
    }
}

/// The encoding that a byte order mark names, or else UTF-8.
pub fn marked_encoding(bytes: &[u8]) -> usize {
    MARKS.iter().find(|(mark, ..)| bytes.starts_with(mark)).map_or(UTF8, |&(_, family, _)| family)
}

/// What goes before text in this encoding, in a file or in data.
pub fn mark(encoding: usize) -> &'static [u8] {
    MARKS.iter().find(|&&(_, family, _)| family == encoding && family != UTF8).map_or(&[], |&(mark, ..)| mark)
}

/// `None` if the bytes are not valid in the encoding. Unmarked UTF-16 and UTF-32 are big-endian.
#[inline]
pub fn decode(bytes: &[u8], encoding: usize) -> Option<Owned<NSString>> {
    match encoding {
        ASCII | UTF8 | LATIN1 if bytes.is_ascii() => Some(NSString::from_units(Units::Ascii(bytes))),
        _ => decode_wide(bytes, encoding),
    }
}

fn decode_wide(bytes: &[u8], encoding: usize) -> Option<Owned<NSString>> {
    let marked = MARKS.iter().find(|&&(mark, family, _)| family == encoding && bytes.starts_with(mark));
    let (bytes, encoding) = marked.map_or((bytes, encoding), |&(mark, _, exact)| (&bytes[mark.len()..], exact));
    let from_units = |units: Vec<u16>| NSString::from_units(Units::Wide(&units));
    Some(match (encoding, unit_size(encoding)) {
        (UTF8, _) => NSString::from_utf8(str::from_utf8(bytes).ok()?),
        (LATIN1, _) => from_units(bytes.iter().map(|&byte| byte.into()).collect()),
        (_, 1) => NSString::from_utf8(&legacy(encoding)?.decode_without_bom_handling_and_without_replacement(bytes)?),
        (_, size) if bytes.len() % size != 0 => return None,
        (_, 2) => {
            let read = if encoding == UTF16_LITTLE { u16::from_le_bytes } else { u16::from_be_bytes };
            from_units(bytes.as_chunks().0.iter().map(|&unit| read(unit)).collect())
        }
        _ => {
            let read = if encoding == UTF32_LITTLE { u32::from_le_bytes } else { u32::from_be_bytes };
            let letters = bytes.as_chunks().0.iter().map(|&unit| char::from_u32(read(unit)));
            NSString::from_utf8(&letters.collect::<Option<String>>()?)
        }
    })
}

/// The text with no mark, or `None` if the encoding lacks one of its characters.
pub fn encode(text: Units<'_>, encoding: usize) -> Option<Cow<'_, [u8]>> {
    let exact = || char::decode_utf16(text.iter()).collect::<Result<String, _>>().ok();
    Some(match (encoding, text) {
        (ASCII, _) | (UTF8 | LATIN1, Units::Ascii(_)) => text.to_ascii()?,
        (UTF8, _) => exact()?.into_bytes().into(),
        (LATIN1, _) => text.iter().map(|unit| u8::try_from(unit).ok()).collect::<Option<_>>()?,
        (UTF16 | UTF16_LITTLE, _) => text.iter().flat_map(u16::to_le_bytes).collect(),
        (UTF16_BIG, _) => text.iter().flat_map(u16::to_be_bytes).collect(),
        (UTF32 | UTF32_LITTLE, _) => exact()?.chars().map(u32::from).flat_map(u32::to_le_bytes).collect(),
        (UTF32_BIG, _) => exact()?.chars().map(u32::from).flat_map(u32::to_be_bytes).collect(),
        _ => match legacy(encoding)?.encode(&exact()?) {
            (bytes, _, false) => bytes.into_owned().into(),
            _ => return None,
        },
    })
}

/// A character that the encoding lacks loses its accents if that helps, and otherwise becomes `?`.
pub fn encode_lossy(text: Units<'_>, encoding: usize) -> Option<Cow<'_, [u8]>> {
    encode(text, encoding).or_else(|| {
        let fits = |letter: &char| encode(Units::Wide(letter.encode_utf16(&mut [0; 2])), encoding).is_some();
        let nearest = |letter| [letter].into_iter().chain([letter].into_iter().nfd().take(1)).find(fits).unwrap_or('?');
        let units: Vec<_> = text.chars().nfc().map(nearest).collect::<String>().encode_utf16().collect();
        Some(encode(Units::Wide(&units), encoding)?.into_owned().into())
    })
}

/// Encodes whole characters while they fit in `room` bytes, and returns how many units that took too. `stand_in`
/// takes the place of a character that the encoding lacks; with none, such a character is the end.
pub fn encode_prefix(text: Units, encoding: usize, room: usize, stand_in: Option<u8>) -> (Vec<u8>, usize) {
    if let Some(bytes) = (text.len() <= room).then(|| encode(text, encoding)).flatten()
        && bytes.len() <= room
    {
        return (bytes.into_owned(), text.len());
    }
    let (mut bytes, mut done) = (Vec::new(), 0);
    for (_, range) in text.code_points() {
        match encode(text.slice(range.clone()), encoding).or_else(|| Some(vec![stand_in?].into())) {
            Some(more) if more.len() <= room - bytes.len() => bytes.extend_from_slice(&more),
            _ => break,
        }
        done = range.end;
    }
    (bytes, done)
}
