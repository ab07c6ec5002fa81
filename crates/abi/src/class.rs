//! Classes and categories, as clang emits them.

use crate::atomic::{AtomicPtr, AtomicUsize};
use crate::member::{IvarList, MethodList, PropertyList, RawMethod};
use crate::protocol::ProtocolList;
use core::ffi::{c_char, c_void};
use core::mem::offset_of;
use core::ptr::null_mut;
use core::sync::atomic::AtomicIsize;

/// A class or a metaclass. clang leaves every field that says only "Runtime" zero. The runtime writes under its class
/// lock, and any thread may read.
#[repr(C)]
pub struct RawClass {
    /// clang: the metaclass, or null in a metaclass. Runtime: the root metaclass there.
    pub isa: AtomicPtr<RawClass>,
    /// clang: the superclass, or null in a metaclass. Runtime: the superclass's metaclass there.
    pub superclass: AtomicPtr<RawClass>,
    pub name: *const c_char,
    /// The user's, through `class_setVersion`.
    pub version: AtomicIsize,
    /// The bits of [`info`].
    pub info: AtomicUsize,
    /// clang: minus the size that this class adds. Runtime: the size of an instance.
    pub instance_size: AtomicIsize,
    pub ivars: AtomicPtr<IvarList>,
    pub methods: AtomicPtr<MethodList>,
    /// Runtime: the method cache.
    pub cache: AtomicPtr<c_void>,
    /// Runtime.
    pub first_subclass: AtomicPtr<RawClass>,
    /// Runtime: the `-dealloc` that the last release calls.
    pub dealloc: AtomicPtr<RawMethod>,
    /// Runtime: this class's own `.cxx_destruct`.
    pub destructor: AtomicPtr<RawMethod>,
    /// Runtime.
    pub next_sibling: AtomicPtr<RawClass>,
    pub protocols: AtomicPtr<ProtocolList>,
    /// Runtime: what few classes need.
    pub extras: AtomicPtr<c_void>,
    /// Runtime: this class's own `.cxx_construct`.
    pub constructor: AtomicPtr<RawMethod>,
    pub properties: AtomicPtr<PropertyList>,
}

impl RawClass {
    /// A class as clang would emit it with no members. `info` has [`info::META`] for a metaclass, and any of the
    /// runtime's own bits.
    pub const fn new(name: *const c_char, isa: *const RawClass, superclass: *const RawClass, info: usize) -> Self {
        Self {
            isa: AtomicPtr::new(isa.cast_mut()),
            superclass: AtomicPtr::new(superclass.cast_mut()),
            name,
            version: AtomicIsize::new(0),
            info: AtomicUsize::new(info),
            instance_size: AtomicIsize::new(0),
            ivars: AtomicPtr::new(null_mut()),
            methods: AtomicPtr::new(null_mut()),
            cache: AtomicPtr::new(null_mut()),
            first_subclass: AtomicPtr::new(null_mut()),
            dealloc: AtomicPtr::new(null_mut()),
            destructor: AtomicPtr::new(null_mut()),
            next_sibling: AtomicPtr::new(null_mut()),
            protocols: AtomicPtr::new(null_mut()),
            extras: AtomicPtr::new(null_mut()),
            constructor: AtomicPtr::new(null_mut()),
            properties: AtomicPtr::new(null_mut()),
        }
    }
}

/// The bits of [`RawClass::info`] that code outside the runtime reads. The runtime has more.
pub mod info {
    /// Set by clang in a metaclass.
    pub const META: usize = 1;
    /// `+initialize` has finished. clang's direct class methods test this bit.
    pub const INITIALIZED: usize = 1 << 8;
    /// Retain and release may change an instance's header word, and need send no message.
    pub const COUNTS_INLINE: usize = 1 << 9;
}

#[repr(C)]
pub struct RawCategory {
    pub name: *const c_char,
    pub class_name: *const c_char,
    pub instance_methods: *mut MethodList,
    pub class_methods: *mut MethodList,
    pub protocols: *mut ProtocolList,
    pub properties: *mut PropertyList,
    pub class_properties: *mut PropertyList,
}

// SAFETY: the name is constant, and the other fields are atomic.
unsafe impl Sync for RawClass {}
// SAFETY: a category's fields are constant.
unsafe impl Sync for RawCategory {}

const _: () = {
    assert!(size_of::<RawClass>() == 136 && size_of::<RawCategory>() == 56);
    assert!(offset_of!(RawClass, superclass) == 8 && offset_of!(RawClass, info) == 32);
    assert!(offset_of!(RawClass, protocols) == 104 && offset_of!(RawClass, properties) == 128);
};
