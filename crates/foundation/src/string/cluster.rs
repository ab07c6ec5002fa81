//! The public class `NSString`, which holds no text.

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
            Some(self.holding(NSString::from_utf8(bytes.to_str().ok()?)))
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
            Some(self.initWithString(&Self::from_utf8(bytes.to_str().ok()?)))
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
            for (slot, index) in unsafe { c_buffer(buffer, range.len()) }.iter_mut().zip(range) {
                slot.write(self.characterAtIndex(index));
            }
        }

        fn UTF8String(&self) -> *const c_char {
            self.text().units().c_string_in_pool()
        }

        fn hash(&self) -> usize {
            self.text().units().hash() as usize
        }

        fn isEqual(&self, other: Option<&Object>) -> bool {
            other.and_then(Self::from_object).is_some_and(|other| self.has_same_text(other))
        }

        fn isEqualToString(&self, other: Option<&NSString>) -> bool {
            other.and_then(|other| Self::from_object(other)).is_some_and(|other| self.has_same_text(other))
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
    fn has_same_text(&self, other: &Self) -> bool {
        self.is(other) || self.text().units() == other.text().units()
    }
}

impl Units<'_> {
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
