//! Classes: their members, their hierarchy, and the flags that choose their fast paths.
//!
//! Readers take no lock. Every change is made under the class lock, whose guard is a [`table::Registry`].

pub mod edit;
pub mod ivar;
pub mod lookup;
pub mod pair;
pub mod realize;
pub mod root;
pub mod table;
pub mod traits;
mod tree;

use crate::cache::Cache;
use crate::chain::Chain;
use crate::method::Method;
use crate::sys::size_class::SizeClass;
use objarc_abi::class::RawClass;
use objarc_abi::member::{MethodList, PropertyList};
use objarc_abi::protocol::ProtocolList;
use std::ffi::CStr;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::{fmt, ptr};

/// The bits of a class's `info`.
pub mod flag {
    pub use objarc_abi::class::info::*;

    /// The class is linked into the hierarchy, and its ivars are placed.
    pub const REALIZED: usize = 1 << 10;
    /// Its library has been loaded, or it was registered by hand.
    pub const REGISTERED: usize = 1 << 11;
    /// The runtime allocated it and all of its lists, and so can free them.
    pub const RUNTIME_MADE: usize = 1 << 12;
    /// The private subclass of one object, which `object_getClass` skips.
    pub const HIDDEN: usize = 1 << 13;
    /// The first method list was made by the runtime, and may have room for more.
    pub const CAN_APPEND_METHODS: usize = 1 << 14;
    /// Its `+load` has been called, or it has none.
    pub const LOAD_SENT: usize = 1 << 15;

    /// Instances have no header word and never die: classes, protocols, literals, and blocks not on the heap.
    pub const IMMORTAL: usize = 1 << 16;
    /// Instances are blocks on the heap.
    pub const HEAP_BLOCK: usize = 1 << 17;
    /// Some instance was made in the caller's memory, so its header word may be in a side table.
    pub const HAS_GUESTS: usize = 1 << 18;

    // `traits` derives the rest.

    /// As well as counting inline, the class has no say in weak references.
    pub const WEAK_INLINE: usize = 1 << 19;
    /// Each instance's header word is in one of its two homes.
    pub const HEADER_AT_HOME: usize = 1 << 20;
    /// New instances get a packed isa.
    pub const PACKED_ISA: usize = 1 << 21;
    pub const HAS_CONSTRUCTOR: usize = 1 << 22;
    pub const HAS_DESTRUCTOR: usize = 1 << 23;
    /// Making an instance takes only zeroed memory of the usual alignment.
    pub const PLAIN_INSTANCES: usize = 1 << 24;
    /// This class or a superclass has `+_TrivialAllocInit`.
    pub const MAY_SKIP_ALLOC: usize = 1 << 25;
    // The nearest method of this name has to be called: no marker vouches for it.
    pub const OWN_RETAIN: usize = 1 << 26;
    pub const OWN_RELEASE: usize = 1 << 27;
    pub const OWN_ALLOWS_WEAK: usize = 1 << 28;
    pub const OWN_RETAIN_WEAK: usize = 1 << 29;
    pub const OWN_ALLOC: usize = 1 << 30;
    pub const OWN_ALLOC_WITH_ZONE: usize = 1 << 31;
    pub const OWN_INIT: usize = 1 << 32;
    pub const OWN_COUNT: usize = OWN_RETAIN | OWN_RELEASE;

    /// The size class of a plain instance starts at this bit.
    pub(super) const SIZE_CLASS_SHIFT: u32 = 48;
    /// The logarithm of an instance's alignment starts at this bit.
    pub(super) const ALIGNMENT_SHIFT: u32 = 58;
}

/// A `Class` that is not nil.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Class(pub &'static RawClass);

impl Class {
    /// # Safety
    /// `class` must be null or a class that outlives its use.
    #[inline(always)]
    pub unsafe fn from_ptr(class: *const RawClass) -> Option<Self> {
        // SAFETY: the caller's promise.
        unsafe { class.as_ref() }.map(Self)
    }

    /// Reads one of the fields of a class that refer to another.
    #[inline(always)]
    fn follow(link: &AtomicPtr<RawClass>) -> Option<Self> {
        // SAFETY: such a field holds null or a live class.
        unsafe { Self::from_ptr(link.load(Acquire)) }
    }

    fn link(link: &AtomicPtr<RawClass>, target: Option<Self>) {
        link.store(target.map_or(ptr::null_mut(), Self::as_ptr), Release);
    }

    #[inline(always)]
    pub fn as_ptr(self) -> *mut RawClass {
        ptr::from_ref(self.0).cast_mut()
    }

    #[inline(always)]
    pub fn address(self) -> usize {
        self.as_ptr().expose_provenance()
    }

    pub fn name(self) -> &'static CStr {
        // SAFETY: a class's name is a C string that lives as long as the class.
        unsafe { CStr::from_ptr(self.0.name) }
    }

    #[inline(always)]
    pub fn flags(self) -> usize {
        self.0.info.load(Acquire)
    }

    /// Whether any of `flags` is set.
    #[inline(always)]
    pub fn has(self, flags: usize) -> bool {
        self.flags() & flags != 0
    }

    pub fn set(self, flags: usize) {
        self.0.info.fetch_or(flags, AcqRel);
    }

    fn replace_flags(self, mask: usize, flags: usize) {
        let _ = self.0.info.fetch_update(AcqRel, Relaxed, |old| Some(old & !mask | flags));
    }

    #[inline]
    pub fn is_meta(self) -> bool {
        self.has(flag::META)
    }

    /// The class of this class: its metaclass, or for a realized metaclass the root's.
    #[inline]
    pub fn meta(self) -> Self {
        Self::follow(&self.0.isa).unwrap_or(self)
    }

    #[inline]
    pub fn superclass(self) -> Option<Self> {
        Self::follow(&self.0.superclass)
    }

    /// This class and then each superclass.
    #[inline]
    pub fn ancestry(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |class| class.superclass())
    }

    /// True also of the class itself.
    pub fn is_subclass_of(self, other: Self) -> bool {
        self.ancestry().any(|class| class == other)
    }

    /// The nearest class that is not one object's private subclass.
    #[inline]
    pub fn visible(self) -> Self {
        self.ancestry().find(|class| !class.has(flag::HIDDEN)).unwrap_or(self)
    }

    /// Meaningful once the class is realized.
    #[inline(always)]
    pub fn instance_size(self) -> usize {
        self.0.instance_size.load(Relaxed) as usize
    }

    pub fn instance_alignment(self) -> usize {
        (1 << (self.flags() >> flag::ALIGNMENT_SHIFT)).max(size_of::<usize>())
    }

    /// The size class of an instance's memory, if the class has these flags and [`flag::PLAIN_INSTANCES`] is one.
    #[inline(always)]
    pub(crate) fn size_class(flags: usize) -> SizeClass {
        // SAFETY: `traits` puts a size class there.
        unsafe { SizeClass::from_bits(flags >> flag::SIZE_CLASS_SHIFT) }
    }

    fn set_layout(self, size: usize, alignment: usize) {
        self.0.instance_size.store(size.next_multiple_of(size_of::<usize>()) as isize, Relaxed);
        self.replace_flags(!0 << flag::ALIGNMENT_SHIFT, (alignment.trailing_zeros() as usize) << flag::ALIGNMENT_SHIFT);
    }

    #[inline(always)]
    pub fn cache(self) -> Cache<'static> {
        Cache(&self.0.cache)
    }

    fn method_lists(self) -> Chain<'static, MethodList> {
        Chain(&self.0.methods)
    }

    /// The methods of this class and its categories, those that override others first.
    pub fn own_methods(self) -> impl Iterator<Item = Method> {
        self.method_lists().entries().map(Method)
    }

    pub fn properties(self) -> Chain<'static, PropertyList> {
        Chain(&self.0.properties)
    }

    pub fn protocols(self) -> Chain<'static, ProtocolList> {
        Chain(&self.0.protocols)
    }

    /// The nearest `-dealloc`.
    #[inline(always)]
    pub fn dealloc(self) -> Option<Method> {
        // SAFETY: `traits` stores only methods of this class or a superclass.
        unsafe { Method::load(&self.0.dealloc) }
    }

    /// This class's own `.cxx_construct`.
    #[inline(always)]
    pub fn constructor(self) -> Option<Method> {
        // SAFETY: `traits` stores only methods of this class.
        unsafe { Method::load(&self.0.constructor) }
    }

    /// This class's own `.cxx_destruct`, unless an observer watches counts.
    #[inline(always)]
    pub fn destructor(self) -> Option<Method> {
        // SAFETY: `traits` stores only methods of this class.
        unsafe { Method::load(&self.0.destructor) }
    }
}

impl PartialEq for Class {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.0, other.0)
    }
}

impl fmt::Display for Class {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.name().to_string_lossy().fmt(formatter)
    }
}
