//! Protocols, as clang emits them.

use crate::class::RawClass;
use crate::list::strided;
use crate::member::{PropertyList, RawSelector};
use core::ffi::c_char;
use core::sync::atomic::AtomicPtr;

/// Each library has its own copy of each protocol that it mentions.
#[repr(C)]
pub struct RawProtocol {
    /// clang: the number 4, its layout's version. Loader: the class `Protocol`.
    pub isa: AtomicPtr<RawClass>,
    pub name: *const c_char,
    pub protocols: AtomicPtr<ProtocolList>,
    /// Required instance, required class, optional instance and optional class methods.
    pub methods: [AtomicPtr<DescriptionList>; 4],
    /// Required instance, optional instance, required class and optional class properties.
    pub properties: [AtomicPtr<PropertyList>; 4],
}

#[repr(C)]
pub struct ProtocolList {
    /// clang: null. Runtime: the rest of the owner's protocols.
    pub next: AtomicPtr<ProtocolList>,
    pub count: usize,
    pub first: [AtomicPtr<RawProtocol>; 0],
}

impl ProtocolList {
    /// # Safety
    /// `list` must point to a whole list that lives for `'a`.
    pub unsafe fn entries<'a>(
        list: *const Self,
    ) -> impl DoubleEndedIterator<Item = &'a AtomicPtr<RawProtocol>> + Clone {
        // SAFETY: the list describes its own entries.
        unsafe { strided((&raw const (*list).first).cast(), (*list).count, size_of::<usize>()) }
    }
}

/// A method that a protocol asks for.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Description {
    pub selector: *const RawSelector,
    /// The extended encoding, which names classes and block signatures.
    pub types: *const c_char,
}

#[repr(C)]
pub struct DescriptionList {
    pub count: i32,
    pub stride: i32,
    pub first: [Description; 0],
}

impl DescriptionList {
    /// # Safety
    /// `list` must point to a whole list that lives for `'a`.
    pub unsafe fn entries<'a>(list: *const Self) -> impl DoubleEndedIterator<Item = &'a Description> + Clone {
        // SAFETY: the list describes its own entries.
        unsafe { strided((&raw const (*list).first).cast(), (*list).count as usize, (*list).stride as usize) }
    }
}

// SAFETY: the name is constant, and the other fields are atomic.
unsafe impl Sync for RawProtocol {}
// SAFETY: a description is constant.
unsafe impl Sync for Description {}

const _: () = assert!(size_of::<RawProtocol>() == 88 && size_of::<ProtocolList>() == 16);
const _: () = assert!(size_of::<DescriptionList>() == 8);
