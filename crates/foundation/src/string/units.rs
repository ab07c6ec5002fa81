//! A run of UTF-16 units, as plain data.

use std::borrow::Cow;
use std::hash::{BuildHasher, Hasher};
use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

#[derive(Clone, Copy, Debug)]
pub enum Units<'a> {
    /// Every byte is below 128.
    Ascii(&'a [u8]),
    /// These may all be ASCII too, and a surrogate may be unpaired.
    Wide(&'a [u16]),
}

impl<'a> Units<'a> {
    #[inline]
    pub fn len(self) -> usize {
        match self {
            Self::Ascii(bytes) => bytes.len(),
            Self::Wide(units) => units.len(),
        }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn get(self, index: usize) -> Option<u16> {
        match self {
            Self::Ascii(bytes) => bytes.get(index).map(|&byte| byte.into()),
            Self::Wide(units) => units.get(index).copied(),
        }
    }

    #[inline]
    pub fn slice(self, range: Range<usize>) -> Self {
        match self {
            Self::Ascii(bytes) => Self::Ascii(&bytes[range]),
            Self::Wide(units) => Self::Wide(&units[range]),
        }
    }

    #[inline]
    pub fn after(self, index: usize) -> Self {
        self.slice(index..self.len())
    }

    /// The unit at `index` if there is one and it is ASCII, and otherwise 0.
    #[inline(always)]
    pub fn byte(self, index: usize) -> u8 {
        self.get(index).map_or(0, |unit| if unit < 128 { unit as u8 } else { 0 })
    }

    /// What follows the ASCII at the start that passes `test`.
    #[inline]
    pub fn skip_while(self, test: impl Fn(u8) -> bool) -> Self {
        self.after(self.iter().take_while(|&unit| unit < 128 && test(unit as u8)).count())
    }

    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = u16> + Clone + 'a {
        let (bytes, units): (&[u8], &[u16]) = match self {
            Self::Ascii(bytes) => (bytes, &[]),
            Self::Wide(units) => (&[], units),
        };
        bytes.iter().map(|&byte| byte.into()).chain(units.iter().copied())
    }

    /// The units as bytes, if they are all ASCII.
    #[inline]
    pub fn to_ascii(self) -> Option<Cow<'a, [u8]>> {
        match self {
            Self::Ascii(bytes) => Some(bytes.into()),
            Self::Wide(units) => {
                units.iter().all(|&unit| unit < 128).then(|| units.iter().map(|&unit| unit as u8).collect())
            }
        }
    }

    /// The text, if it is held as ASCII.
    pub fn as_str(self) -> Option<&'a str> {
        let Self::Ascii(bytes) = self else { return None };
        // SAFETY: ASCII is UTF-8.
        Some(unsafe { str::from_utf8_unchecked(bytes) })
    }

    /// An unpaired surrogate becomes U+FFFD.
    pub fn to_utf8(self) -> Cow<'a, str> {
        match self {
            Self::Ascii(_) => self.as_str().unwrap_or_default().into(),
            Self::Wide(units) => String::from_utf16_lossy(units).into(),
        }
    }

    /// The units' memory.
    #[inline]
    pub fn as_bytes(self) -> &'a [u8] {
        match self {
            Self::Ascii(bytes) => bytes,
            // SAFETY: any memory of integers is also bytes.
            Self::Wide(units) => unsafe { units.align_to().1 },
        }
    }

    /// Never 0, and the same for equal text in either form.
    #[inline]
    pub fn hash(self) -> u32 {
        let mut hasher = foldhash::quality::FixedState::default().build_hasher();
        hasher.write(self.to_ascii().as_deref().unwrap_or(self.as_bytes()));
        (hasher.finish() as u32).max(1)
    }

    /// The hash of text that never changes, kept in `cache`. Threads that race store the same value.
    #[inline]
    pub fn cached_hash(self, cache: &AtomicU32) -> u32 {
        let mut hash = cache.load(Relaxed);
        if hash == 0 {
            hash = self.hash();
            cache.store(hash, Relaxed);
        }
        hash
    }
}

impl PartialEq for Units<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (*self, *other) {
            (Self::Ascii(first), Self::Ascii(second)) => first == second,
            (Self::Wide(first), Self::Wide(second)) => first == second,
            (first, second) => first.len() == second.len() && first.iter().eq(second.iter()),
        }
    }
}
