//! A function's exception table, the "language-specific data area".
//!
//! After a header come the call sites, each with a landing pad and a chain of actions; then the actions; and then
//! the caught types, which are indexed backwards from the end. A malformed table gives `None`.

const OMITTED: u8 = 0xff;
const ULEB128: u8 = 1;
const INDIRECT: u8 = 0x80;

/// Bytes, and the address of the next, which a relative pointer is counted from.
#[derive(Clone)]
pub struct Reader<I> {
    pub bytes: I,
    pub address: usize,
}

type Slice<'a> = std::iter::Copied<std::slice::Iter<'a, u8>>;

impl<I: Iterator<Item = u8>> Reader<I> {
    #[inline]
    fn byte(&mut self) -> Option<u8> {
        self.address = self.address.wrapping_add(1);
        self.bytes.next()
    }

    #[inline(always)]
    fn leb128(&mut self, is_signed: bool) -> Option<usize> {
        let mut byte = self.byte()?;
        let (mut value, mut bits) = (usize::from(byte & 0x7f), 7);
        while byte & 0x80 != 0 {
            byte = self.byte()?;
            value |= usize::from(byte & 0x7f).checked_shl(bits)?;
            bits += 7;
        }
        Some(extended(value, bits, is_signed))
    }

    #[inline(always)]
    fn little_endian<const SIZE: u32>(&mut self, is_signed: bool) -> Option<usize> {
        let value = (0..SIZE).try_fold(0, |all, index| Some(all | usize::from(self.byte()?) << (index * 8)))?;
        Some(extended(value, SIZE * 8, is_signed))
    }

    /// A value in one of DWARF's `DW_EH_PE` encodings. The caller follows an indirect one.
    #[inline(always)]
    fn encoded(&mut self, encoding: u8) -> Option<usize> {
        let here = self.address;
        let is_signed = encoding & 8 != 0;
        let value = match fixed_size(encoding) {
            Some(2) => self.little_endian::<2>(is_signed),
            Some(4) => self.little_endian::<4>(is_signed),
            Some(_) => self.little_endian::<8>(is_signed),
            None if encoding & 7 == ULEB128 => self.leb128(is_signed),
            None => None,
        }?;
        match encoding & 0x70 {
            0x10 if value != 0 => Some(here.wrapping_add(value)),
            0 | 0x10 => Some(value),
            _ => None,
        }
    }
}

fn extended(value: usize, bits: u32, is_signed: bool) -> usize {
    let unused = usize::BITS.saturating_sub(bits);
    if is_signed { ((value << unused).cast_signed() >> unused).cast_unsigned() } else { value }
}

fn fixed_size(encoding: u8) -> Option<usize> {
    match encoding & 7 {
        0 | 4 => Some(8),
        2 => Some(2),
        3 => Some(4),
        _ => None,
    }
}

/// The table's header. It is read on its own because only it says how long the table is.
pub struct Layout {
    /// What landing pads are counted from, if not the function's start.
    pad_base: Option<usize>,
    type_encoding: u8,
    site_encoding: u8,
    sites_length: usize,
    pub body_address: usize,
    pub body_length: usize,
}

impl Layout {
    #[inline]
    pub fn read(mut reader: Reader<impl Iterator<Item = u8>>) -> Option<Self> {
        let pad_base = match reader.byte()? {
            OMITTED => None,
            encoding => Some(reader.encoded(encoding)?),
        };
        let type_encoding = reader.byte()?;
        let end = match type_encoding {
            OMITTED => None,
            _ => Some(reader.leb128(false)?.checked_add(reader.address)?),
        };
        let site_encoding = reader.byte()?;
        let sites_length = reader.leb128(false)?;
        let body_length = end.map_or(Some(sites_length), |end| end.checked_sub(reader.address))?;
        Some(Self { pad_base, type_encoding, site_encoding, sites_length, body_address: reader.address, body_length })
    }
}

/// Where to go when a call throws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    pub pad: usize,
    /// One more than the offset of the first action, or zero if there is only a clean-up.
    action: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clause {
    CleanUp,
    /// The landing pad takes `selector` to choose the handler. `caught` is the address of the type, or if
    /// `is_indirect` of a pointer to it. Zero catches everything.
    Catch {
        selector: usize,
        caught: usize,
        is_indirect: bool,
    },
}

pub struct Table<'a> {
    pub layout: Layout,
    pub body: &'a [u8],
}

impl<'a> Table<'a> {
    #[inline]
    fn reader(&self, offset: usize) -> Option<Reader<Slice<'a>>> {
        let address = self.layout.body_address.wrapping_add(offset);
        Some(Reader { bytes: self.body.get(offset..)?.iter().copied(), address })
    }

    /// The landing pad for the call at `address`, if it has one.
    #[inline]
    pub fn site(&self, function: usize, address: usize) -> Option<Site> {
        // This is the one loop that may be long, so it gets a copy for the encoding that clang uses.
        match self.layout.site_encoding {
            ULEB128 => self.site_in(ULEB128, function, address),
            other => self.site_in(other, function, address),
        }
    }

    #[inline(always)]
    fn site_in(&self, site_encoding: u8, function: usize, address: usize) -> Option<Site> {
        let Layout { sites_length, body_address, pad_base, .. } = self.layout;
        let mut sites = Reader { bytes: self.body.get(..sites_length)?.iter().copied(), address: body_address };
        loop {
            // Sites are sorted, so none after one that starts past the address can hold it.
            let into_site = address.wrapping_sub(function).checked_sub(sites.encoded(site_encoding)?)?;
            let (length, pad) = (sites.encoded(site_encoding)?, sites.encoded(site_encoding)?);
            let action = sites.leb128(false)?;
            if into_site < length {
                return (pad != 0).then(|| Site { pad: pad_base.unwrap_or(function).wrapping_add(pad), action });
            }
        }
    }

    /// What the site's landing pad does, innermost first.
    #[inline]
    pub fn clauses(&self, site: Site) -> impl Iterator<Item = Clause> {
        let only_cleans_up = site.action == 0 || self.layout.type_encoding == OMITTED;
        let mut next = (!only_cleans_up).then(|| self.layout.sites_length.wrapping_add(site.action - 1));
        let chain = std::iter::from_fn(move || {
            let mut action = self.reader(next.take()?)?;
            let selector = action.leb128(true)?;
            let link_offset = action.address.wrapping_sub(self.layout.body_address);
            let link = action.leb128(true)?;
            next = (link != 0).then(|| link_offset.wrapping_add(link));
            // A negative selector is a C++ exception specification, which Objective-C never has.
            if selector.cast_signed() <= 0 { Some(Clause::CleanUp) } else { self.catch(selector) }
        });
        // The limit ends a chain that loops.
        only_cleans_up.then_some(Clause::CleanUp).into_iter().chain(chain.take(self.body.len()))
    }

    #[inline]
    fn catch(&self, selector: usize) -> Option<Clause> {
        let encoding = self.layout.type_encoding;
        let offset = self.body.len().checked_sub(selector.checked_mul(fixed_size(encoding)?)?)?;
        let caught = self.reader(offset)?.encoded(encoding)?;
        Some(Clause::Catch { selector, caught, is_indirect: caught != 0 && encoding & INDIRECT != 0 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ADDRESS: usize = 0x1000;
    #[rustfmt::skip]
    const TABLE: [u8; 32] = [
        OMITTED, 0x9b, 29, 0x01, 13,
        0, 4, 0, 0,              // No landing pad.
        4, 4, 40, 0,             // A clean-up.
        16, 0x80, 1, 50, 5,      // The third action, and from it the second and the first.
        0, 0, 2, 0x7d, 1, 0x7d,
        0, 0, 0, 0, 0xf0, 0xff, 0xff, 0xff,
    ];

    fn clauses_at(bytes: &[u8], offset: usize) -> Option<(usize, Vec<Clause>)> {
        let layout = Layout::read(Reader { bytes: bytes.iter().copied(), address: ADDRESS })?;
        let body = bytes.get(layout.body_address - ADDRESS..)?.get(..layout.body_length)?;
        let table = Table { layout, body };
        let site = table.site(100, 100 + offset)?;
        Some((site.pad, table.clauses(site).collect()))
    }

    #[test]
    fn finds_the_clauses_of_each_call() {
        for offset in [0, 3, 8, 15, 144] {
            assert_eq!(clauses_at(&TABLE, offset), None);
        }
        assert_eq!(clauses_at(&TABLE, 7), Some((140, vec![Clause::CleanUp])));
        let typed = Clause::Catch { selector: 1, caught: ADDRESS + 28 - 16, is_indirect: true };
        let all = Clause::Catch { selector: 2, caught: 0, is_indirect: false };
        assert_eq!(clauses_at(&TABLE, 143), Some((150, vec![typed, all, Clause::CleanUp])));
    }

    #[test]
    fn any_damage_ends_the_search() {
        for index in 0..TABLE.len() {
            assert_eq!(clauses_at(&TABLE[..index], 20), None);
            for byte in 0..=u8::MAX {
                let mut damaged = TABLE;
                damaged[index] = byte;
                assert!(clauses_at(&damaged, 20).is_none_or(|(_, clauses)| clauses.len() <= TABLE.len()));
            }
        }
    }
}
