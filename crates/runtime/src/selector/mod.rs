//! Selectors, and the one interned [`Name`] that all selectors with the same text share.
//!
//! clang emits a selector for each pair of name and types, in each library. Registering one replaces its text with its
//! `Name`, whose address is the key of every method cache.

pub mod known;
mod table;

pub use table::{adopt, find, intern, keep, raw_lock, register_all, typed};

use crate::sys::text::Text;
use objarc_abi::member::RawSelector;
use std::mem::offset_of;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Acquire, Relaxed};
use std::{fmt, ptr};

/// Names lie 48 bytes apart, an odd number of cache buckets, so that names made together do not collide.
#[repr(C, align(16))]
pub struct Name {
    /// Tells a name from the text that an unregistered selector points to.
    mark: u8,
    pub role: known::Role,
    hash: u32,
    untyped: RawSelector,
    text: Text<'static>,
    /// The selector that look-ups by name return.
    canonical: AtomicPtr<RawSelector>,
    /// One selector for each type encoding seen with this name.
    variants: AtomicPtr<Variant>,
}

/// No UTF-8 text has this byte.
const MARK: u8 = 0xff;

const _: () = assert!(size_of::<Name>() == 48);

struct Variant {
    selector: Sel,
    next: Option<&'static Variant>,
}

impl Name {
    const fn new(address: *const Name, text: Text<'static>, hash: u32, role: known::Role) -> Self {
        Self {
            mark: MARK,
            role,
            hash,
            untyped: RawSelector { name: AtomicPtr::new(address.cast_mut().cast()), types: ptr::null() },
            text,
            canonical: AtomicPtr::new(address.wrapping_byte_add(offset_of!(Name, untyped)).cast_mut().cast()),
            variants: AtomicPtr::new(ptr::null_mut()),
        }
    }

    pub fn text(&self) -> Text<'static> {
        self.text
    }

    #[inline]
    pub fn key(&self) -> usize {
        ptr::from_ref(self).expose_provenance()
    }

    /// # Safety
    /// `key` must be from [`Self::key`].
    pub unsafe fn from_key(key: usize) -> &'static Self {
        // SAFETY: names are never freed.
        unsafe { &*ptr::with_exposed_provenance(key) }
    }

    #[inline]
    pub fn selector(&self) -> Sel {
        // SAFETY: the field always holds a selector, and selectors are never freed.
        Sel(unsafe { &*self.canonical.load(Relaxed) })
    }

    /// The program's own selector for this name, if it was linked to have just one.
    pub fn adopted(&self) -> Option<Sel> {
        Some(self.selector()).filter(|selector| !ptr::eq(selector.0, &self.untyped))
    }

    /// The typed selectors with this name, newest first.
    pub fn variants(&self) -> impl Iterator<Item = Sel> {
        // SAFETY: variants are complete when published, and never freed.
        let newest = unsafe { self.variants.load(Acquire).as_ref() };
        std::iter::successors(newest, |variant| variant.next).map(|variant| variant.selector)
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self, other)
    }
}

/// A `SEL` that is not null.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Sel(pub &'static RawSelector);

impl Sel {
    /// The key to probe a cache with. That of a selector which is not yet registered matches nothing.
    #[inline(always)]
    pub fn key(self) -> usize {
        self.0.name.load(Relaxed).addr()
    }

    /// Registers the selector if need be: a constructor can run before its own library is loaded.
    #[inline]
    pub fn name(self) -> &'static Name {
        self.registered_name().unwrap_or_else(|| table::register(self))
    }

    #[inline]
    fn registered_name(self) -> Option<&'static Name> {
        let name = self.0.name.load(Acquire).cast::<Name>();
        // SAFETY: this is a `Name` or a C string, and either has a first byte.
        unsafe { (*name.cast::<u8>() == MARK).then(|| &*name) }
    }

    pub fn types(self) -> Option<Text<'static>> {
        // SAFETY: a selector's types are null or a constant C string.
        unsafe { Text::from_ptr(self.0.types) }
    }

    /// Whether both have types, and those describe different calls, whatever their offsets, qualifiers and class names.
    pub fn disagrees_with(self, other: Self) -> bool {
        fn essentials(types: Text<'static>) -> impl Iterator<Item = u8> {
            let unquoted = types.get().to_bytes().split(|&byte| byte == b'"').step_by(2).flatten();
            unquoted.copied().filter(|byte| !byte.is_ascii_digit() && !b"rnNoORV".contains(byte))
        }
        self.types().zip(other.types()).is_some_and(|(own, other)| essentials(own).ne(essentials(other)))
    }
}

impl fmt::Display for Sel {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.name().text.fmt(formatter)
    }
}
