//! `CFData`.

use super::{Allocator, CFRange, TypeId};
use crate::data::{NSData, NSMutableData};
use crate::prelude::*;

methods!(
    impl NSData {
        fn _cfTypeID(&self) -> usize {
            CFDataGetTypeID()
        }
    }
);

// A negative length becomes one that is refused as too large.
functions!(
    fn CFDataGetTypeID() -> usize {
        TypeId::Data as usize
    }

    fn CFDataCreate(_allocator: Allocator, bytes: *const u8, length: isize) -> Owned<NSData> {
        class::<NSData>().dataWithBytes_length(bytes.cast(), length as usize)
    }

    fn CFDataCreateCopy(_allocator: Allocator, data: &NSData) -> Option<Owned> {
        data.copy()
    }

    fn CFDataCreateMutable(_allocator: Allocator, _capacity: isize) -> Owned<NSMutableData> {
        NSMutableData::from_vec(Vec::new())
    }

    fn CFDataCreateMutableCopy(_allocator: Allocator, _capacity: isize, data: &NSData) -> Option<Owned> {
        data.mutableCopy()
    }

    fn CFDataGetLength(data: &NSData) -> isize {
        data.length() as isize
    }

    fn CFDataGetBytePtr(data: &NSData) -> *const u8 {
        data.bytes().cast()
    }

    fn CFDataGetMutableBytePtr(data: &NSMutableData) -> *mut u8 {
        data.mutableBytes().cast()
    }

    fn CFDataGetBytes(data: &NSData, range: CFRange, buffer: *mut u8) {
        data.getBytes_range(buffer.cast(), range.into())
    }

    fn CFDataSetLength(data: &NSMutableData, length: isize) {
        data.setLength(length as usize)
    }

    fn CFDataIncreaseLength(data: &NSMutableData, extra: isize) {
        data.increaseLengthBy(extra as usize)
    }

    fn CFDataAppendBytes(data: &NSMutableData, bytes: *const u8, length: isize) {
        data.appendBytes_length(bytes.cast(), length as usize)
    }

    fn CFDataReplaceBytes(data: &NSMutableData, range: CFRange, bytes: *const u8, length: isize) {
        data.replaceBytesInRange_withBytes_length(range.into(), bytes.cast(), length as usize)
    }

    fn CFDataDeleteBytes(data: &NSMutableData, range: CFRange) {
        CFDataReplaceBytes(data, range, std::ptr::null(), 0)
    }
);
