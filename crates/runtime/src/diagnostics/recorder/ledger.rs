//! A record of each object, found from its address.
//!
//! The records of a 64 KB region of the heap lie together, in the order of their objects. So they are as kind to the
//! cache as the heap is, and threads that use their own objects take their own locks.

use super::RANK;
use super::stacks::StackId;
use crate::sys::hash::Map;
use crate::sys::heap::{self, NATURAL_ALIGNMENT};
use crate::sys::lock::{RawLock, Striped};
use crate::sys::out_of_memory;

#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Record {
    #[allow(dead_code, reason = "zeroed memory holds this")]
    None = 0,
    /// `offset` is the object's address within its slot.
    Live {
        offset: u8,
        is_variable: bool,
        size: u32,
        made: StackId,
        serial: u32,
    },
    Dead {
        made: StackId,
        freed: StackId,
        autoreleased: StackId,
    },
}

const REGION: usize = 64 << 10;
type Records = [Record; REGION / NATURAL_ALIGNMENT];

static REGIONS: Striped<Map<usize, &'static mut Records>, RANK, 256> = Striped::new();

pub fn raw_locks() -> impl Iterator<Item = &'static RawLock> {
    REGIONS.raw_locks()
}

/// Calls `work` with the record for `address`, under its lock.
#[inline(always)]
pub fn with<R>(address: usize, work: impl FnOnce(&mut Record) -> R) -> R {
    #[cold]
    fn new_records() -> &'static mut Records {
        let size = size_of::<Records>();
        let memory = heap::allocate_unscanned(size, NATURAL_ALIGNMENT).unwrap_or_else(|| out_of_memory(size));
        // SAFETY: there is an observer, so the memory is zeroed, and it is never freed.
        unsafe { memory.cast().as_mut() }
    }
    let (region, slot) = (address / REGION, address % REGION / NATURAL_ALIGNMENT);
    REGIONS.with(region, |regions| work(&mut regions.entry(region).or_insert_with(new_records)[slot]))
}

/// An object or a `__block` variable that has not been freed.
pub struct Live {
    pub address: usize,
    pub is_variable: bool,
    pub made: StackId,
    pub serial: u32,
    pub contents: &'static [u8],
}

/// `visit` runs under a lock that keeps the memory from being freed.
pub fn for_each_live(mut visit: impl FnMut(Live)) {
    REGIONS.for_each(|regions| {
        for (region, records) in regions {
            for (slot, record) in records.iter().enumerate() {
                if let Record::Live { offset, is_variable, size, made, serial } = *record {
                    let address = region * REGION + slot * NATURAL_ALIGNMENT + usize::from(offset);
                    let start = std::ptr::with_exposed_provenance(address);
                    // SAFETY: the object has that size.
                    let contents = unsafe { std::slice::from_raw_parts(start, size as usize) };
                    visit(Live { address, is_variable, made, serial, contents });
                }
            }
        }
    });
}

/// The record for an address that may be anywhere.
pub fn find(address: usize) -> Option<Record> {
    let region = address / REGION;
    REGIONS.with_existing(region, |regions| Some(regions.get(&region)?[address % REGION / NATURAL_ALIGNMENT]))?
}
