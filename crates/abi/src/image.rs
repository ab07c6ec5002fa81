//! The table of sections that each executable or library hands to `__objc_load`.

use crate::class::{RawCategory, RawClass};
use crate::member::RawSelector;
use crate::protocol::RawProtocol;
use core::ffi::{c_char, c_void};
use core::sync::atomic::{AtomicPtr, AtomicU64};

/// A linker section. It may hold all-zero entries, which clang emits so that it exists.
#[repr(C)]
pub struct Section<T> {
    pub start: *const T,
    pub stop: *const T,
}

impl<T> Section<T> {
    pub const EMPTY: Self = Self { start: core::ptr::null(), stop: core::ptr::null() };

    /// # Safety
    /// The bounds must be equal, or those of an array that lives for `'a`.
    pub unsafe fn entries<'a>(&self) -> &'a [T] {
        match (self.stop.addr() - self.start.addr()) / size_of::<T>() {
            0 => &[],
            // SAFETY: the caller's promise.
            count => unsafe { core::slice::from_raw_parts(self.start, count) },
        }
    }
}

#[repr(C)]
pub struct Image {
    /// clang: 0. Loader: [`Image::LOADED`].
    pub version: AtomicU64,
    pub selectors: Section<RawSelector>,
    pub classes: Section<Option<&'static RawClass>>,
    pub class_references: Section<Option<&'static RawClass>>,
    pub categories: Section<RawCategory>,
    pub protocols: Section<RawProtocol>,
    /// What `@protocol(P)` reads. The loader points each at the first copy of the protocol.
    pub protocol_references: Section<AtomicPtr<RawProtocol>>,
    pub aliases: Section<Alias>,
    pub strings: Section<ConstantString>,
}

impl Image {
    pub const LOADED: u64 = u64::MAX;
}

/// A `@compatibility_alias`.
#[repr(C)]
pub struct Alias {
    pub name: *const c_char,
    pub class: Option<&'static Option<&'static RawClass>>,
}

/// A string literal that does not fit in a tagged pointer.
#[repr(C)]
pub struct ConstantString {
    pub isa: *const RawClass,
    /// The low two bits are the encoding: 0 for ASCII and 2 for UTF-16.
    pub flags: u32,
    /// In UTF-16 units.
    pub length: u32,
    /// In bytes.
    pub size: u32,
    /// clang: 0. Foundation may keep the hash here.
    pub hash: u32,
    pub data: *const c_void,
}

// SAFETY: the bounds are constant, and the version is atomic.
unsafe impl Sync for Image {}
// SAFETY: a shared reference gives no way to write a literal.
unsafe impl Sync for ConstantString {}

const _: () = assert!(size_of::<Image>() == 136 && size_of::<ConstantString>() == 32);
