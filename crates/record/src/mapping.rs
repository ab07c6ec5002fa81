//! The lines of /proc/PID/maps.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mapping<'a> {
    pub range: Range<u64>,
    pub is_writable: bool,
    pub is_code: bool,
    pub is_shared: bool,
    /// Where it starts in its file.
    pub offset: u64,
    /// A path, a name in brackets, or nothing.
    pub name: &'a [u8],
}

impl<'a> Mapping<'a> {
    pub fn all(text: &'a [u8]) -> impl Iterator<Item = Self> {
        text.split(|&byte| byte == b'\n').filter_map(Self::parse)
    }

    fn parse(line: &'a [u8]) -> Option<Self> {
        let number = |digits| u64::from_str_radix(str::from_utf8(digits).ok()?, 16).ok();
        let mut fields = line.splitn(6, |&byte| byte == b' ');
        let mut bounds = fields.next()?.split(|&byte| byte == b'-');
        let range = number(bounds.next()?)?..number(bounds.next()?)?;
        let &[_, write, execute, sharing] = fields.next()? else { return None };
        let offset = number(fields.next()?)?;
        let name = fields.nth(2).unwrap_or_default().trim_ascii_start();
        let (is_writable, is_code, is_shared) = (write == b'w', execute == b'x', sharing == b's');
        (!range.is_empty()).then_some(Self { range, is_writable, is_code, is_shared, offset, name })
    }

    pub fn is_file(&self) -> bool {
        self.name.starts_with(b"/")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_keeps_its_spaces() {
        let text = b"1000-3000 r-xp 00002000 fe:01 77     /my dir/a b\n3000-4000 rw-p 00000000 00:00 0 \nrubbish\n";
        let found: Vec<_> = Mapping::all(text).map(|one| (one.range, one.is_writable, one.offset, one.name)).collect();
        assert_eq!(found, [(0x1000..0x3000, false, 0x2000, &b"/my dir/a b"[..]), (0x3000..0x4000, true, 0, b"")]);
    }
}
