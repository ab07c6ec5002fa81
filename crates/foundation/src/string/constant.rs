//! String literals: clang's, and Foundation's own.

use super::Units;
use crate::prelude::*;
use objarc_abi::class::RawClass;
use objarc_abi::image::ConstantString;
use std::ops::Deref;
use std::sync::atomic::AtomicU32;
use std::{ptr, slice};

/// An ASCII literal, as a `&'static NSString`.
#[macro_export]
macro_rules! ns {
    ($text:expr) => {{
        use $crate::string::constant::Literal;
        static LITERAL: Literal = Literal::new(concat!($text, "\0"));
        LITERAL.as_string()
    }};
}

/// Exports `NSString *const` variables, which in Rust deref to the string. The text is the name, unless it is given:
/// `constants!(NSRangeException, NSDefaultRunLoopMode = "kCFRunLoopDefaultMode")`.
#[macro_export]
macro_rules! constants {
    ($($name:ident $(= $text:literal)?),* $(,)?) => {$(
        #[unsafe(no_mangle)]
        pub static $name: &$crate::string::constant::Literal = {
            use $crate::string::constant::Literal;
            static LITERAL: Literal = Literal::new([$(concat!($text, "\0"),)? concat!(stringify!($name), "\0")][0]);
            &LITERAL
        };
    )*};
}

class!(pub NSConstantString: NSString, state = Fields);

/// What follows the isa in a [`ConstantString`].
#[derive(Default)]
#[repr(C)]
pub struct Fields {
    flags: u32,
    length: u32,
    size: u32,
    hash: AtomicU32,
    data: *const c_void,
}

impl State for Fields {}

#[repr(C)]
pub struct Literal {
    isa: *const RawClass,
    fields: Fields,
}

// SAFETY: the hash is atomic, and the rest is constant.
unsafe impl Sync for Literal {}

const _: () = assert!(size_of::<Literal>() == size_of::<ConstantString>());

pub(crate) static EMPTY: Literal = Literal::new("\0");

impl Literal {
    pub const fn new(text: &'static str) -> Self {
        assert!(text.is_ascii() && matches!(text.as_bytes(), [.., 0]), "a literal is an ASCII C string");
        let length = text.len() as u32 - 1;
        let fields = Fields { flags: 0, length, size: length, hash: AtomicU32::new(0), data: text.as_ptr().cast() };
        Self { isa: NSConstantString::RAW, fields }
    }

    #[inline(always)]
    pub fn as_string(&self) -> &NSString {
        // SAFETY: this is an instance of `NSConstantString`.
        unsafe { &*ptr::from_ref(self).cast() }
    }

    pub(crate) fn as_abi(&self) -> &ConstantString {
        // SAFETY: the layouts are the same, and the loader reads it before any hash is stored.
        unsafe { &*ptr::from_ref(self).cast() }
    }
}

impl Deref for Literal {
    type Target = NSString;

    #[inline(always)]
    fn deref(&self) -> &NSString {
        self.as_string()
    }
}

impl NSConstantString {
    #[inline(always)]
    pub fn units(&self) -> Units<'_> {
        const ENCODING: u32 = 3;
        let Fields { flags, length, data, .. } = *self.state();
        // SAFETY: clang emits that many units, as ASCII or else as UTF-16.
        unsafe {
            match (length as usize, flags & ENCODING) {
                (0, _) => Units::Ascii(c"".to_bytes()),
                (length, 0) => Units::Ascii(slice::from_raw_parts(data.cast(), length)),
                (length, _) => Units::Wide(slice::from_raw_parts(data.cast(), length)),
            }
        }
    }
}

methods!(
    impl NSConstantString {
        fn length(&self) -> usize {
            self.state().length as usize
        }

        fn characterAtIndex(&self, index: usize) -> u16 {
            self.units().at(index)
        }

        fn hash(&self) -> usize {
            self.units().cached_hash(&self.state().hash) as usize
        }

        fn UTF8String(&self) -> *const c_char {
            match self.units() {
                Units::Ascii(bytes) => bytes.as_ptr().cast(),
                units => units.c_string_in_pool(),
            }
        }
    }
);
