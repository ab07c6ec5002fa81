//! The public class `NSString`, which holds no text.

use super::encoding::{UTF8, decode};
use super::{NSMutableString, Units};
use crate::object::bytes_in_pool;
use crate::prelude::*;

class!(pub NSString: NSObject, protocols = [COPYING, MUTABLE_COPYING]);

impl Class<NSString> {
    /// An instance of this class with the text of `string`, which must be immutable.
    #[inline]
    pub fn holding(&self, string: Owned<NSString>) -> Owned<NSString> {
        if self.is(class::<NSString>()) { string } else { self.allocate().initWithString(&string) }
    }
}

methods!(
    impl Class<NSString> {
        fn string(&self) -> Owned<NSString> {
            self.holding(NSString::from_utf8(""))
        }

        fn stringWithString(&self, string: &NSString) -> Owned<NSString> {
            self.holding(string.frozen())
        }

        fn stringWithUTF8String(&self, bytes: &CStr) -> Option<Owned<NSString>> {
            Some(self.holding(decode(bytes.to_bytes(), UTF8)?))
        }

        fn localizedStringWithFormat(&self, format: Format) -> Owned<NSString> {
            self.holding(format.render().finish())
        }

        fn stringWithFormat(&self, format: Format) -> Owned<NSString> {
            self.holding(format.render().finish())
        }
    }
);

// Every other initialiser goes through `initWithString`, which is all that a mutable or a user's subclass overrides.
methods!(
    impl NSString {
        fn init(&self) -> Owned<Self> {
            if self.isa().is_built_in() { self.initWithString(ns!("")) } else { self.owned() }
        }

        fn initWithString(&self, string: &NSString) -> Owned<Self> {
            if self.isa().is_built_in() { string.frozen() } else { self.abstract_method(c"initWithString:") }
        }

        fn initWithUTF8String(&self, bytes: &CStr) -> Option<Owned<Self>> {
            self.initWithCString_encoding(bytes, UTF8)
        }

        fn initWithFormat(&self, format: Format) -> Owned<Self> {
            self.initWithFormat_arguments(format.last, format.rest)
        }

        fn initWithFormat_arguments(&self, format: &NSString, arguments: &mut VaList) -> Owned<Self> {
            self.initWithString(&Format { last: format, rest: arguments }.render().finish())
        }
    }
);

methods!(
    impl NSString {
        fn length(&self) -> usize {
            self.abstract_method(c"length")
        }

        fn characterAtIndex(&self, _index: usize) -> u16 {
            self.abstract_method(c"characterAtIndex:")
        }

        fn getCharacters_range(&self, buffer: *mut u16, range: NSRange) {
            let range = range.within(self.length(), "-[NSString getCharacters:range:]");
            // SAFETY: the caller's buffer has room for the range.
            let slots = unsafe { c_buffer(buffer, range.len()) }.iter_mut();
            match self.isa().is_built_in() {
                true => {
                    slots.zip(self.text().units().slice(range).iter()).for_each(|(slot, unit)| _ = slot.write(unit))
                }
                false => slots.zip(range).for_each(|(slot, index)| _ = slot.write(self.characterAtIndex(index))),
            }
        }

        fn getCharacters(&self, buffer: *mut u16) {
            self.getCharacters_range(buffer, self.whole())
        }

        fn UTF8String(&self) -> *const c_char {
            self.text().units().c_string_in_pool()
        }

        fn hash(&self) -> usize {
            self.text().units().hash() as usize
        }

        fn isEqual(&self, other: Option<&Object>) -> bool {
            other.is_some_and(|other| self.has_same_text(other))
        }

        fn isEqualToString(&self, other: Option<&NSString>) -> bool {
            other.is_some_and(|other| self.has_same_text(other))
        }

        fn copyWithZone(&self, _zone: Zone) -> Owned<Self> {
            self.frozen()
        }

        fn mutableCopyWithZone(&self, _zone: Zone) -> Owned<NSMutableString> {
            NSMutableString::from_builder(self.text().units().into())
        }

        fn description(&self) -> &Self {
            self
        }
    }
);

impl NSString {
    #[inline]
    fn has_same_text(&self, other: &Object) -> bool {
        let text = || other.immutable_text().or_else(|| Some(Self::from_object(other)?.text()));
        self.is(other) || text().is_some_and(|other| self.text().units() == other.units())
    }
}

impl Units<'_> {
    /// The units of a caller's range. If it is out of bounds, this raises in the name of `method`.
    #[inline]
    pub fn part(self, range: NSRange, method: &str) -> Self {
        if range.location.saturating_add(range.length) > self.len() {
            raise!(NSRangeException, "-[NSString {method}]: Range {range} out of bounds; string length {}", self.len());
        }
        self.slice(range.location..range.location + range.length)
    }

    /// `-characterAtIndex:`.
    #[inline]
    pub fn at(self, index: usize) -> u16 {
        self.get(index).unwrap_or_else(|| {
            raise!(NSRangeException, "-[NSString characterAtIndex:]: index {index} beyond length {}", self.len())
        })
    }

    /// `-UTF8String`, for text that is not stored as a C string.
    pub fn c_string_in_pool(self) -> *const c_char {
        bytes_in_pool(self.to_utf8().as_bytes()).cast()
    }
}
