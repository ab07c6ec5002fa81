//! Selectors, how a Rust name spells one, and what a name says about ownership.

use super::runtime::{self, RawSel};
use objarc_abi::member::RawSelector;
use std::ffi::CStr;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::{fmt, ptr};

/// A `SEL` that is not null. Two are equal if their names are.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Sel(pub(super) &'static RawSelector);

impl Sel {
    pub fn named(name: &CStr) -> Self {
        // SAFETY: the runtime copies the name.
        Self(unsafe { runtime::sel_registerName(name.as_ptr()) })
    }

    pub fn name(self) -> &'static CStr {
        // SAFETY: a selector's name is a constant C string.
        unsafe { CStr::from_ptr(runtime::sel_getName(self.0)) }
    }

    #[inline(always)]
    pub fn raw(self) -> RawSel {
        self.0
    }
}

impl PartialEq for Sel {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.0, other.0) || self.name() == other.name()
    }
}

impl Eq for Sel {}

impl fmt::Display for Sel {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.name().to_string_lossy().fmt(formatter)
    }
}

/// `@selector`, as in `sel!(c"compare:")`.
#[macro_export]
macro_rules! sel {
    ($name:expr) => {{
        static CACHE: $crate::objc::selector::Cache = $crate::objc::selector::Cache::empty();
        CACHE.get($name)
    }};
}

/// A selector that is looked up at its first use. By then the program has loaded, so it is the program's own.
pub struct Cache(AtomicPtr<RawSelector>);

impl Cache {
    pub const fn empty() -> Self {
        Self(AtomicPtr::new(ptr::null_mut()))
    }

    #[inline(always)]
    pub fn get(&self, name: &'static CStr) -> Sel {
        // SAFETY: the cache holds null or a selector.
        match unsafe { self.0.load(Acquire).as_ref() } {
            Some(selector) => Sel(selector),
            None => self.fill(name),
        }
    }

    #[cold]
    #[inline(never)]
    fn fill(&self, name: &CStr) -> Sel {
        let selector = Sel::named(name);
        self.0.store(selector.raw().cast_mut(), Release);
        selector
    }
}

/// The selector that a Rust method with this name and these parameters stands for, as a constant `&CStr`.
#[doc(hidden)]
#[macro_export]
macro_rules! selector_name {
    ($name:ident $($parameter:ident)*) => {
        $crate::objc::selector::until_nul(const {
            &$crate::objc::selector::spell::<{ stringify!($name).len() + 2 }>(
                stringify!($name),
                &[$(stringify!($parameter)),*],
            )
        })
    };
}

/// Turns each underscore inside `name` into a colon, drops those at its end, and adds the last parameter's colon.
pub const fn spell<const N: usize>(name: &str, parameters: &[&str]) -> [u8; N] {
    let mut rest = name.as_bytes();
    while let [start @ .., b'_'] = rest {
        rest = start;
    }
    let (mut text, mut length, mut colons, mut begun) = ([0; N], 0, 0, false);
    while length < rest.len() {
        text[length] = rest[length];
        if rest[length] != b'_' {
            begun = true;
        } else if begun {
            text[length] = b':';
            colons += 1;
        }
        length += 1;
    }
    if !parameters.is_empty() {
        text[length] = b':';
        colons += 1;
    }
    assert!(colons == parameters.len(), "a method's name needs one part for each parameter");
    text
}

pub const fn until_nul(bytes: &[u8]) -> &CStr {
    match CStr::from_bytes_until_nul(bytes) {
        Ok(text) => text,
        Err(_) => panic!("the text has no end"),
    }
}

/// What a name says about who owns the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// The caller does not own it.
    Ordinary,
    /// The caller owns it.
    Retained,
    /// The caller owns it, and gives up the receiver.
    Init,
}

impl Family {
    /// By the rules in clang's ARC specification.
    pub const fn of_method(selector: &CStr) -> Self {
        let mut name = selector.to_bytes();
        while let [b'_', rest @ ..] = name {
            name = rest;
        }
        let (family, rest) = match name {
            [b'i', b'n', b'i', b't', rest @ ..] => (Self::Init, rest),
            [b'a', b'l', b'l', b'o', b'c', rest @ ..]
            | [b'n', b'e', b'w', rest @ ..]
            | [b'c', b'o', b'p', b'y', rest @ ..]
            | [b'm', b'u', b't', b'a', b'b', b'l', b'e', b'C', b'o', b'p', b'y', rest @ ..] => (Self::Retained, rest),
            _ => return Self::Ordinary,
        };
        if matches!(rest, [b'a'..=b'z', ..]) { Self::Ordinary } else { family }
    }

    /// By Core Foundation's rule: the caller owns the result of a function with `Create` or `Copy` in its name.
    pub const fn of_function(name: &CStr) -> Self {
        let mut name = name.to_bytes();
        while let [_, rest @ ..] = name {
            if matches!(name, [b'C', b'r', b'e', b'a', b't', b'e', ..] | [b'C', b'o', b'p', b'y', ..]) {
                return Self::Retained;
            }
            name = rest;
        }
        Self::Ordinary
    }
}

#[cfg(test)]
mod tests {
    use super::Family;

    #[test]
    fn rust_names_spell_selectors() {
        assert_eq!(selector_name!(length), c"length");
        assert_eq!(selector_name!(self_), c"self");
        assert_eq!(selector_name!(setObject_forKey object key), c"setObject:forKey:");
        assert_eq!(selector_name!(_private_with first second), c"_private:with:");
    }

    #[test]
    fn a_family_is_a_whole_first_word() {
        assert_eq!([c"init", c"_initWithName:"].map(Family::of_method), [Family::Init; 2]);
        assert_eq!([c"new", c"allocWithZone:", c"copy:", c"mutableCopy"].map(Family::of_method), [Family::Retained; 4]);
        assert_eq!([c"initialize", c"newlineCharacterSet", c"copyright"].map(Family::of_method), [Family::Ordinary; 3]);
        assert_eq!(Family::of_function(c"CFStringCreateCopy"), Family::Retained);
        assert_eq!(Family::of_function(c"CFArrayGetValueAtIndex"), Family::Ordinary);
    }
}
