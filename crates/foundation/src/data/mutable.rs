//! `NSMutableData`, which adds the primitive methods `-mutableBytes` and `-setLength:`.

use super::NSData;
use crate::prelude::*;
use std::borrow::Cow;
use std::{ptr, slice};

class!(pub NSMutableData: NSData);
class!(NSConcreteMutableData: NSMutableData, state = Buffer);

#[derive(Default)]
pub struct Buffer(Guarded<Vec<u8>>);

impl State for Buffer {}

impl NSMutableData {
    pub fn from_vec(bytes: Vec<u8>) -> Owned<Self> {
        NSConcreteMutableData::create(Buffer(Guarded::new(bytes))).upcast()
    }

    /// Replaces `range`, which may run past the end, with `length` bytes. Null stands for zeros.
    ///
    /// # Safety
    /// Otherwise `source` must have that many. They may be the receiver's own.
    unsafe fn splice(&self, range: NSRange, source: *const c_void, length: usize) {
        let (old, start) = (self.contents(), range.location);
        if start > old.len() || start.checked_add(range.length).is_none() {
            raise!(
                NSRangeException,
                "-[NSMutableData replaceBytesInRange:]: range {range} exceeds length {}",
                old.len()
            );
        }
        let (old_length, end) = (old.len(), old.len().min(start + range.length));
        // SAFETY: the caller's promise.
        let source = (!source.is_null()).then(|| unsafe { c_array(source.cast::<u8>(), length) }).map(|source| {
            if old.as_ptr_range().contains(&source.as_ptr()) { Cow::Owned(source.to_vec()) } else { source.into() }
        });
        let new_length = (old_length - (end - start)).saturating_add(length);
        if new_length > old_length {
            self.setLength(new_length);
        }
        if new_length > 0 {
            // SAFETY: the data now has the greater of the two lengths, and `source` lies outside it.
            let bytes = unsafe { slice::from_raw_parts_mut(self.mutableBytes().cast(), new_length.max(old_length)) };
            bytes.copy_within(end..old_length, start + length);
            match source {
                Some(source) => bytes[start..start + length].copy_from_slice(&source),
                None => bytes[start..start + length].fill(0),
            }
        }
        if new_length < old_length {
            self.setLength(new_length);
        }
    }
}

methods!(
    impl Class<NSMutableData> {
        fn dataWithCapacity(&self, capacity: usize) -> Owned<NSMutableData> {
            self.allocate().initWithCapacity(capacity)
        }

        fn dataWithLength(&self, length: usize) -> Owned<NSMutableData> {
            self.allocate().initWithLength(length)
        }
    }
);

methods!(
    impl NSMutableData {
        fn initWithCapacity(&self, capacity: usize) -> Owned<Self> {
            if !self.isa().is_built_in() {
                return self.owned();
            }
            // Programs do write through `-mutableBytes` into capacity that they asked for.
            let mut bytes = Vec::new();
            _ = bytes.try_reserve_exact(capacity);
            Self::from_vec(bytes)
        }

        fn initWithLength(&self, length: usize) -> Owned<Self> {
            let data = self.initWithCapacity(length);
            data.setLength(length);
            data
        }

        fn initWithBytes_length(&self, bytes: *const c_void, length: usize) -> Owned<Self> {
            let data = self.initWithCapacity(length);
            data.appendBytes_length(bytes, length);
            data
        }

        fn mutableBytes(&self) -> *mut c_void {
            self.abstract_method(c"mutableBytes")
        }

        fn setLength(&self, _length: usize) {
            self.abstract_method(c"setLength:")
        }

        fn increaseLengthBy(&self, extra: usize) {
            self.setLength(self.length().saturating_add(extra))
        }

        fn appendBytes_length(&self, bytes: *const c_void, length: usize) {
            self.replaceBytesInRange_withBytes_length(NSRange { location: self.length(), length: 0 }, bytes, length)
        }

        fn appendData(&self, data: Option<&NSData>) {
            let bytes = data.map_or(&[][..], NSData::contents);
            self.appendBytes_length(bytes.as_ptr().cast(), bytes.len())
        }

        fn setData(&self, data: Option<&NSData>) {
            let bytes = data.map_or(&[][..], NSData::contents);
            self.replaceBytesInRange_withBytes_length((0..self.length()).into(), bytes.as_ptr().cast(), bytes.len())
        }

        fn resetBytesInRange(&self, range: NSRange) {
            self.replaceBytesInRange_withBytes(range, ptr::null())
        }

        fn replaceBytesInRange_withBytes(&self, range: NSRange, bytes: *const c_void) {
            self.replaceBytesInRange_withBytes_length(range, bytes, range.length)
        }

        fn replaceBytesInRange_withBytes_length(&self, range: NSRange, bytes: *const c_void, length: usize) {
            // SAFETY: the caller passes that many bytes.
            unsafe { self.splice(range, bytes, length) }
        }
    }
);

methods!(
    impl NSConcreteMutableData {
        fn length(&self) -> usize {
            self.state().0.read().len()
        }

        fn bytes(&self) -> *const c_void {
            let bytes = self.state().0.read();
            if bytes.capacity() == 0 { ptr::null() } else { bytes.as_ptr().cast() }
        }

        // Threads may each call this to fill a part of the buffer, so it takes no write borrow.
        fn mutableBytes(&self) -> *mut c_void {
            self.bytes().cast_mut()
        }

        fn setLength(&self, length: usize) {
            let mut bytes = self.state().0.write();
            let extra = length.saturating_sub(bytes.len());
            if bytes.try_reserve(extra).is_err() {
                raise!(NSMallocException, "-[NSMutableData setLength:]: no memory for {length} bytes");
            }
            bytes.resize(length, 0)
        }
    }
);
