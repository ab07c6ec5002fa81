//! Makes strings from Rust, and reads them whatever their class.

use super::constant::NSConstantString;
use super::inline::NSInlineString;
use super::mutable::NSConcreteMutableString;
use super::tagged::{NSTaggedPointerString, Unpacked};
use super::{Builder, Units};
use crate::objc::guarded::Reading;
use crate::prelude::*;
use std::fmt;

/// The contents of a string. They stay the same while this lives: changing a mutable string meanwhile raises.
pub enum Text<'a> {
    Borrowed(Units<'a>),
    Unpacked(Unpacked),
    Mutable(Reading<'a, Builder>),
    Copied(Vec<u16>),
}

impl Text<'_> {
    #[inline(always)]
    pub fn units(&self) -> Units<'_> {
        match self {
            Self::Borrowed(units) => *units,
            Self::Unpacked(unpacked) => unpacked.units(),
            Self::Mutable(builder) => builder.units(),
            Self::Copied(units) => Units::Wide(units),
        }
    }
}

impl NSString {
    /// An immutable string, in the most compact class that can hold it.
    #[inline]
    pub fn from_units(units: Units) -> Owned<Self> {
        let ascii = units.to_ascii();
        match ascii.as_deref().and_then(NSTaggedPointerString::pack) {
            Some(tagged) => tagged.upcast(),
            None => NSInlineString::copy_of(ascii.as_deref().map_or(units, Units::Ascii)).upcast(),
        }
    }

    #[inline(never)]
    pub fn from_utf8(text: &str) -> Owned<Self> {
        if text.is_ascii() {
            return Self::from_units(Units::Ascii(text.as_bytes()));
        }
        let mut wide = Builder::Wide(Vec::with_capacity(text.len()));
        wide.push_str(text);
        wide.finish()
    }

    pub fn from_c_lossy(text: &CStr) -> Owned<Self> {
        Self::from_utf8(&text.to_string_lossy())
    }

    /// A built-in string is read in place. A user's subclass is copied, through its methods.
    #[inline]
    pub fn text(&self) -> Text<'_> {
        self.immutable_text().unwrap_or_else(|| self.changeable_text())
    }

    /// An immutable string with this text: the same object, where that cannot change.
    #[inline]
    pub fn frozen(&self) -> Owned<Self> {
        if self.immutable_text().is_some() { self.owned() } else { Self::from_units(self.text().units()) }
    }

    /// A number that changes whenever the text does. A user's subclass has none.
    pub(super) fn revision(&self) -> Option<usize> {
        self.immutable_text().map(|_| 0).or_else(|| self.exactly().map(NSConcreteMutableString::version))
    }

    /// `object` as a string, if it is one or is a proxy that says so.
    #[inline]
    pub fn from_object(object: &Object) -> Option<&Self> {
        // SAFETY: the object says that it answers a string's messages, and `NSString` has no state.
        let claimed = || object.isProxy().then(|| unsafe { object.assume::<Self>() });
        object.downcast().or_else(|| claimed().filter(|_| object.isKindOfClass(Some(class::<Self>()))))
    }

    #[inline(never)]
    fn changeable_text(&self) -> Text<'_> {
        if let Some(mutable) = self.exactly::<NSConcreteMutableString>() {
            return Text::Mutable(mutable.reading());
        }
        let mut units = vec![0; self.length()];
        self.getCharacters_range(units.as_mut_ptr(), (0..units.len()).into());
        Text::Copied(units)
    }
}

impl Object {
    /// The text of one of Foundation's own immutable strings.
    #[inline(always)]
    pub fn immutable_text(&self) -> Option<Text<'_>> {
        if let Some(tagged) = self.exactly::<NSTaggedPointerString>() {
            Some(Text::Unpacked(tagged.unpack()))
        } else if let Some(inline) = self.exactly::<NSInlineString>() {
            Some(Text::Borrowed(inline.units()))
        } else {
            self.exactly::<NSConstantString>().map(|constant| Text::Borrowed(constant.units()))
        }
    }
}

impl fmt::Display for NSString {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.text().units().to_utf8())
    }
}
