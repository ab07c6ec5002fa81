//! Strings to and from bytes: C strings, data and files.

use super::Units;
use super::encoding::{self, UTF8, decode, encode, encode_lossy};
use crate::data::{NSData, file};
use crate::error::{Failure, NSError};
use crate::object::bytes_in_pool;
use crate::prelude::*;
use std::ptr;

const ALLOW_LOSSY: usize = 1;
const EXTERNAL_REPRESENTATION: usize = 2;

methods!(
    impl Class<NSString> {
        fn defaultCStringEncoding(&self) -> usize {
            UTF8
        }

        fn stringWithCharacters_length(&self, units: *const u16, length: usize) -> Owned<NSString> {
            // SAFETY: the caller passes that many units.
            self.holding(NSString::from_units(Units::Wide(unsafe { c_array(units, length) })))
        }

        fn stringWithCString_encoding(&self, bytes: &CStr, encoding: usize) -> Option<Owned<NSString>> {
            Some(self.holding(decode(bytes.to_bytes(), encoding)?))
        }

        fn stringWithContentsOfFile_encoding_error(
            &self,
            path: Option<&NSString>,
            encoding: usize,
            error: Out<Owned<NSError>>,
        ) -> Option<Owned<NSString>> {
            self.allocate().initWithContentsOfFile_encoding_error(path, encoding, error)
        }

        fn stringWithContentsOfFile_usedEncoding_error(
            &self,
            path: Option<&NSString>,
            used: Out<usize>,
            error: Out<Owned<NSError>>,
        ) -> Option<Owned<NSString>> {
            self.allocate().initWithContentsOfFile_usedEncoding_error(path, used, error)
        }
    }
);

methods!(
    impl NSString {
        fn initWithCharacters_length(&self, units: *const u16, length: usize) -> Owned<Self> {
            self.initWithString(&class::<Self>().stringWithCharacters_length(units, length))
        }

        fn initWithCharactersNoCopy_length_freeWhenDone(
            &self,
            units: *mut u16,
            length: usize,
            frees: bool,
        ) -> Owned<Self> {
            let string = self.initWithCharacters_length(units, length);
            if frees {
                // SAFETY: the caller hands over memory from `malloc`.
                unsafe { libc::free(units.cast()) };
            }
            string
        }

        fn initWithCString_encoding(&self, bytes: &CStr, encoding: usize) -> Option<Owned<Self>> {
            Some(self.initWithString(&*decode(bytes.to_bytes(), encoding)?))
        }

        fn initWithBytes_length_encoding(
            &self,
            bytes: *const c_void,
            length: usize,
            encoding: usize,
        ) -> Option<Owned<Self>> {
            // SAFETY: the caller passes that many bytes.
            Some(self.initWithString(&*decode(unsafe { c_array(bytes.cast(), length) }, encoding)?))
        }

        fn initWithBytesNoCopy_length_encoding_freeWhenDone(
            &self,
            bytes: *mut c_void,
            length: usize,
            encoding: usize,
            frees: bool,
        ) -> Option<Owned<Self>> {
            let string = self.initWithBytes_length_encoding(bytes, length, encoding)?;
            if frees {
                // SAFETY: the caller hands over memory from `malloc`, unless this fails.
                unsafe { libc::free(bytes) };
            }
            Some(string)
        }

        fn initWithData_encoding(&self, data: Option<&NSData>, encoding: usize) -> Option<Owned<Self>> {
            Some(self.initWithString(&*decode(data.map_or(&[], NSData::contents), encoding)?))
        }

        fn initWithContentsOfFile_encoding_error(
            &self,
            path: Option<&NSString>,
            encoding: usize,
            error: Out<Owned<NSError>>,
        ) -> Option<Owned<Self>> {
            let string = file::read(path).and_then(|bytes| decode(&bytes, encoding).ok_or(Failure::WrongEncoding));
            Some(self.initWithString(&*string.map_err(|failure| failure.report(path, &error)).ok()?))
        }

        fn initWithContentsOfFile_usedEncoding_error(
            &self,
            path: Option<&NSString>,
            used: Out<usize>,
            error: Out<Owned<NSError>>,
        ) -> Option<Owned<Self>> {
            let string = file::read(path).and_then(|bytes| {
                let encoding = encoding::marked_encoding(&bytes);
                decode(&bytes, encoding).inspect(|_| used.set(encoding)).ok_or(Failure::UnknownEncoding)
            });
            Some(self.initWithString(&*string.map_err(|failure| failure.report(path, &error)).ok()?))
        }
    }
);

methods!(
    impl NSString {
        fn canBeConvertedToEncoding(&self, encoding: usize) -> bool {
            encode(self.text().units(), encoding).is_some()
        }

        fn lengthOfBytesUsingEncoding(&self, encoding: usize) -> usize {
            encode(self.text().units(), encoding).map_or(0, |bytes| bytes.len())
        }

        fn maximumLengthOfBytesUsingEncoding(&self, encoding: usize) -> usize {
            self.length() * encoding::widest(encoding)
        }

        fn cStringUsingEncoding(&self, encoding: usize) -> *const c_char {
            match encoding {
                UTF8 => self.UTF8String(),
                _ => encode(self.text().units(), encoding).map_or(ptr::null(), |bytes| bytes_in_pool(&bytes).cast()),
            }
        }

        fn getCString_maxLength_encoding(&self, buffer: *mut c_char, room: usize, encoding: usize) -> bool {
            let (text, end) = (self.text(), &[0; 4][..encoding::unit_size(encoding)]);
            let bytes = encode(text.units(), encoding).filter(|bytes| bytes.len() + end.len() <= room);
            // SAFETY: the caller's buffer has that much room.
            bytes.inspect(|bytes| unsafe { fill(buffer.cast(), &[bytes, end].concat()) }).is_some()
        }

        fn getBytes_maxLength_usedLength_encoding_options_range_remainingRange(
            &self,
            buffer: *mut c_void,
            room: usize,
            used: Out<usize>,
            encoding: usize,
            options: usize,
            range: NSRange,
            remaining: Out<NSRange>,
        ) -> bool {
            let text = self.text();
            let part = text.units().part(range, "getBytes:maxLength:usedLength:encoding:options:range:remainingRange:");
            let room = if buffer.is_null() { usize::MAX } else { room };
            let stand_in = (options & ALLOW_LOSSY != 0).then_some(b'?');
            // SAFETY: the caller's buffer has that much room.
            let (size, done) =
                unsafe { part.export(encoding, options & EXTERNAL_REPRESENTATION != 0, stand_in, buffer.cast(), room) };
            used.set(size);
            remaining.set(NSRange { location: range.location + done, length: range.length - done });
            done > 0
        }

        fn dataUsingEncoding(&self, encoding: usize) -> Option<Owned<NSData>> {
            self.dataUsingEncoding_allowLossyConversion(encoding, false)
        }

        fn dataUsingEncoding_allowLossyConversion(&self, encoding: usize, is_lossy: bool) -> Option<Owned<NSData>> {
            let text = self.text();
            let bytes = if is_lossy { encode_lossy(text.units(), encoding) } else { encode(text.units(), encoding) }?;
            Some(NSData::from_vec([encoding::mark(encoding), &bytes].concat()))
        }

        fn writeToFile_atomically_encoding_error(
            &self,
            path: Option<&NSString>,
            is_atomic: bool,
            encoding: usize,
            error: Out<Owned<NSError>>,
        ) -> bool {
            let data = self.dataUsingEncoding(encoding).ok_or(Failure::LossyEncoding);
            let written = data.and_then(|data| file::write(path, data.contents(), is_atomic.into()));
            written.map_err(|failure| failure.report(path, &error)).is_ok()
        }
    }
);

impl Units<'_> {
    /// Encodes as much as fits, as [`encoding::encode_prefix`] does, and returns how many bytes and units that is.
    ///
    /// # Safety
    /// `buffer` must be null, or have room for `room` bytes.
    pub unsafe fn export(
        self,
        encoding: usize,
        is_marked: bool,
        stand_in: Option<u8>,
        buffer: *mut u8,
        room: usize,
    ) -> (usize, usize) {
        let mark = if is_marked { encoding::mark(encoding) } else { &[] };
        let Some(room) = room.checked_sub(mark.len()) else { return (0, 0) };
        let (bytes, done) = encoding::encode_prefix(self, encoding, room, stand_in);
        if !buffer.is_null() {
            // SAFETY: the caller's promise.
            unsafe { fill(buffer, &[mark, &bytes].concat()) };
        }
        (mark.len() + bytes.len(), done)
    }
}
