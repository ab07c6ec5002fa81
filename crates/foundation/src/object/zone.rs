//! Zones, which are all the one heap, and the C functions that allocate objects and change their counts.

use crate::objc::encoding::{Encoding, Pointee};
use crate::objc::runtime;
use crate::prelude::*;

pub struct NSZone(());

/// `NSZone *`.
pub type Zone = *mut NSZone;

impl Pointee for NSZone {
    const POINTER: Encoding = Encoding::new("^{_NSZone=}");
}

functions!(
    pub fn NSDefaultMallocZone() -> Zone {
        static ZONE: u8 = 0;
        (&raw const ZONE).cast_mut().cast()
    }

    fn NSCreateZone(_start_size: usize, _granularity: usize, _can_free: bool) -> Zone {
        NSDefaultMallocZone()
    }

    fn NSRecycleZone(_zone: Zone) {}

    fn NSZoneFromPointer(_memory: *mut c_void) -> Zone {
        NSDefaultMallocZone()
    }

    fn NSZoneMalloc(_zone: Zone, size: usize) -> *mut c_void {
        // SAFETY: any size may be asked for.
        unsafe { libc::malloc(size) }
    }

    fn NSZoneCalloc(_zone: Zone, count: usize, size: usize) -> *mut c_void {
        // SAFETY: any size may be asked for.
        unsafe { libc::calloc(count, size) }
    }

    fn NSZoneRealloc(_zone: Zone, memory: *mut c_void, size: usize) -> *mut c_void {
        // SAFETY: the caller got the memory from a zone.
        unsafe { libc::realloc(memory, size) }
    }

    fn NSZoneFree(_zone: Zone, memory: *mut c_void) {
        // SAFETY: the caller got the memory from a zone.
        unsafe { libc::free(memory) }
    }

    fn NSAllocateObject(class: &Class, extra: usize, _zone: Zone) -> Id {
        class.instantiate(extra).into_id()
    }

    fn NSDeallocateObject(object: Id) {
        // SAFETY: this is the caller's last use of the object.
        unsafe { runtime::object_dispose(object) };
    }

    fn NSShouldRetainWithZone(_object: Id, _zone: Zone) -> bool {
        true
    }

    fn NSIncrementExtraRefCount(object: &Object) {
        // SAFETY: the object is live.
        unsafe { runtime::_objc_rootRetain(object.id()) };
    }

    fn NSDecrementExtraRefCountWasZero(object: &Object) -> bool {
        // SAFETY: the caller gives up a reference.
        unsafe { runtime::objc_release_fast_no_destroy_np(object.id()) != 0 }
    }

    fn NSExtraRefCount(object: &Object) -> usize {
        // SAFETY: the object is live.
        unsafe { runtime::_objc_rootRetainCount(object.id()) }.saturating_sub(1)
    }
);
