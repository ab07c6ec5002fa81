//! Immutable strings whose text follows the object, in one allocation.

use super::Units;
use crate::prelude::*;
use std::slice;
use std::sync::atomic::AtomicU32;

class!(pub NSInlineString: NSString, state = Inline);

#[derive(Default)]
pub struct Inline {
    length: usize,
    hash: AtomicU32,
    is_wide: bool,
}

impl State for Inline {
    // SAFETY: every field's default is zero.
    const STARTS_ZEROED: Option<Zeroed> = unsafe { Zeroed::promise() };
}

impl NSInlineString {
    #[inline]
    pub fn copy_of(units: Units) -> Owned<Self> {
        let bytes = units.as_bytes();
        let state = Inline { length: units.len(), hash: AtomicU32::new(0), is_wide: matches!(units, Units::Wide(_)) };
        // The extra byte makes ASCII text a C string.
        let string = Self::create_with_tail(state, bytes.len() + 1);
        // SAFETY: the tail is large enough, and new.
        unsafe { string.tail().copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
        string
    }

    #[inline(always)]
    pub fn units(&self) -> Units<'_> {
        let Inline { length, is_wide, .. } = *self.state();
        // SAFETY: `copy_of` put that many units in the tail. Any other instance has a length of 0.
        unsafe {
            match is_wide {
                true => Units::Wide(slice::from_raw_parts(self.tail().cast(), length)),
                false => Units::Ascii(slice::from_raw_parts(self.tail(), length)),
            }
        }
    }
}

methods!(
    impl NSInlineString {
        fn length(&self) -> usize {
            self.state().length
        }

        fn characterAtIndex(&self, index: usize) -> u16 {
            self.units().at(index)
        }

        fn hash(&self) -> usize {
            self.units().cached_hash(&self.state().hash) as usize
        }

        fn UTF8String(&self) -> *const c_char {
            match self.units() {
                Units::Ascii(bytes @ [_, ..]) => bytes.as_ptr().cast(),
                units => units.c_string_in_pool(),
            }
        }
    }
);
