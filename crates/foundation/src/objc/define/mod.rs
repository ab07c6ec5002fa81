//! Emits classes, methods, protocols and functions as static data, in the form that clang would.
//!
//! Each definition leaves a record in a linker section, so nothing keeps a list of them. [`crate::load`] reads them.

/// Defines `records()`, which gives all that the linker gathered in a section.
macro_rules! section {
    ($name:literal: $type:ty) => {
        #[inline(always)]
        pub fn records() -> &'static [$type] {
            unsafe extern "C" {
                #[link_name = concat!("__start_", $name)]
                static START: u8;
                #[link_name = concat!("__stop_", $name)]
                static STOP: u8;
            }
            let section =
                objarc_abi::image::Section { start: (&raw const START).cast(), stop: (&raw const STOP).cast() };
            // SAFETY: only statics of this type are put in the section, so it is an array of them.
            unsafe { section.entries() }
        }
    };
}

pub mod class;
pub mod entry;
pub mod function;
pub mod hook;
pub mod methods;
pub mod protocol;
