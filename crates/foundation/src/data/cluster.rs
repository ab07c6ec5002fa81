//! The public class `NSData`, which holds no bytes.

use super::NSMutableData;
use super::stored::{Deallocator, Disposal, NSConcreteData, Storage};
use crate::prelude::*;
use memchr::memmem;
use std::fmt;
use std::hash::BuildHasher;

const BACKWARDS: usize = 1;
const ANCHORED: usize = 2;

class!(pub NSData: NSObject, protocols = [COPYING, MUTABLE_COPYING]);

impl NSData {
    /// The bytes of any data. Run none of the program's code while they are borrowed, since it could move them.
    #[inline]
    pub fn contents(&self) -> &[u8] {
        let length = self.length();
        // SAFETY: that is what the two primitive methods promise.
        unsafe { c_array(self.bytes().cast(), length) }
    }

    /// The body of an initialiser. A user's subclass gets the bytes through `-initWithBytes:length:`.
    pub fn init_holding(&self, storage: Storage) -> Owned<Self> {
        let data: Owned<Self> = NSConcreteData::create(storage).upcast();
        if self.exactly::<Self>().is_some() { data } else { self.initWithBytes_length(data.bytes(), data.length()) }
    }
}

methods!(
    impl Class<NSData> {
        fn data(&self) -> Owned<NSData> {
            self.allocate().init()
        }

        fn dataWithData(&self, data: Option<&NSData>) -> Owned<NSData> {
            self.allocate().initWithData(data)
        }

        fn dataWithBytes_length(&self, bytes: *const c_void, length: usize) -> Owned<NSData> {
            self.allocate().initWithBytes_length(bytes, length)
        }

        fn dataWithBytesNoCopy_length(&self, bytes: *mut c_void, length: usize) -> Owned<NSData> {
            self.allocate().initWithBytesNoCopy_length(bytes, length)
        }

        fn dataWithBytesNoCopy_length_freeWhenDone(
            &self,
            bytes: *mut c_void,
            length: usize,
            frees: bool,
        ) -> Owned<NSData> {
            self.allocate().initWithBytesNoCopy_length_freeWhenDone(bytes, length, frees)
        }
    }
);

methods!(
    impl NSData {
        fn init(&self) -> Owned<Self> {
            if self.isa().is_built_in() { self.initWithData(None) } else { self.owned() }
        }

        fn initWithBytes_length(&self, bytes: *const c_void, length: usize) -> Owned<Self> {
            if !self.isa().is_built_in() {
                self.abstract_method(c"initWithBytes:length:");
            }
            // SAFETY: the caller passes that many bytes.
            Self::from_vec(unsafe { c_array(bytes.cast::<u8>(), length) }.to_vec())
        }

        fn initWithData(&self, data: Option<&NSData>) -> Owned<Self> {
            let bytes = data.map_or(&[][..], Self::contents);
            self.initWithBytes_length(bytes.as_ptr().cast(), bytes.len())
        }

        fn initWithBytesNoCopy_length(&self, bytes: *mut c_void, length: usize) -> Owned<Self> {
            self.initWithBytesNoCopy_length_freeWhenDone(bytes, length, true)
        }

        fn initWithBytesNoCopy_length_freeWhenDone(
            &self,
            start: *mut c_void,
            length: usize,
            frees: bool,
        ) -> Owned<Self> {
            let disposal = if frees { Disposal::Free } else { Disposal::Keep };
            self.init_holding(Storage::Lent { start, length, disposal })
        }

        fn initWithBytesNoCopy_length_deallocator(
            &self,
            start: *mut c_void,
            length: usize,
            deallocator: Option<&Deallocator>,
        ) -> Owned<Self> {
            let disposal = deallocator.map_or(Disposal::Keep, |block| Disposal::Call(block.owned()));
            self.init_holding(Storage::Lent { start, length, disposal })
        }
    }
);

methods!(
    impl NSData {
        fn length(&self) -> usize {
            self.abstract_method(c"length")
        }

        fn bytes(&self) -> *const c_void {
            self.abstract_method(c"bytes")
        }

        fn getBytes_length(&self, buffer: *mut c_void, length: usize) {
            self.getBytes_range(buffer, (0..length.min(self.length())).into())
        }

        fn getBytes_range(&self, buffer: *mut c_void, range: NSRange) {
            let bytes = self.contents();
            // SAFETY: the caller's buffer has room for the range.
            unsafe { fill(buffer.cast(), &bytes[range.within(bytes.len(), "-[NSData getBytes:range:]")]) }
        }

        fn subdataWithRange(&self, range: NSRange) -> Owned<Self> {
            let bytes = self.contents();
            Self::from_vec(bytes[range.within(bytes.len(), "-[NSData subdataWithRange:]")].to_vec())
        }

        fn rangeOfData_options_range(&self, wanted: &NSData, options: usize, range: NSRange) -> NSRange {
            let (wanted, bytes) = (wanted.contents(), self.contents());
            let bytes = &bytes[range.within(bytes.len(), "-[NSData rangeOfData:options:range:]")];
            let found = match (options & ANCHORED != 0, options & BACKWARDS != 0) {
                _ if wanted.is_empty() => None,
                (false, false) => memmem::find(bytes, wanted),
                (false, true) => memmem::rfind(bytes, wanted),
                (true, false) => bytes.starts_with(wanted).then_some(0),
                (true, true) => bytes.strip_suffix(wanted).map(<[u8]>::len),
            };
            found.map_or(NSRange::NOT_FOUND, |at| NSRange { location: range.location + at, length: wanted.len() })
        }

        fn enumerateByteRangesUsingBlock(&self, block: &Block<(*const c_void, NSRange, &Stop)>) {
            if self.length() > 0 {
                block.call((self.bytes(), (0..self.length()).into(), &Stop::default()))
            }
        }

        fn isEqualToData(&self, other: Option<&NSData>) -> bool {
            other.is_some_and(|other| self.contents() == other.contents())
        }

        fn isEqual(&self, other: Option<&Object>) -> bool {
            self.isEqualToData(other.and_then(Object::downcast))
        }

        fn hash(&self) -> usize {
            foldhash::quality::FixedState::default().hash_one(self.contents()) as usize
        }

        fn copyWithZone(&self, _zone: Zone) -> Owned<Self> {
            Self::from_vec(self.contents().to_vec())
        }

        fn mutableCopyWithZone(&self, _zone: Zone) -> Owned<NSMutableData> {
            NSMutableData::from_vec(self.contents().to_vec())
        }

        fn description(&self) -> Owned<NSString> {
            NSString::from_utf8(&Hex(self.contents()).to_string())
        }

        fn debugDescription(&self) -> Owned<NSString> {
            NSString::from_utf8(&format!("<{}>", words(self.contents())))
        }
    }
);

/// Shows bytes as `-[NSData description]` does.
pub struct Hex<'a>(pub &'a [u8]);

impl fmt::Display for Hex<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let digits = match self.0.len() {
            ..=24 => digits(self.0),
            length => format!("{} ... {} ", words(&self.0[..16]), words(&self.0[length - 8..])),
        };
        write!(formatter, "{{length = {}, bytes = 0x{digits}}}", self.0.len())
    }
}

fn digits(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn words(bytes: &[u8]) -> String {
    bytes.chunks(4).map(digits).collect::<Vec<_>>().join(" ")
}
