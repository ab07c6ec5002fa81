//! Exported C functions.

use std::ffi::{CStr, c_char, c_void};
use std::ptr;

/// Exports Rust functions to C, converting parameters and results as [`methods!`](crate::methods!) does. They stay
/// ordinary functions for Rust callers. The C caller owns the result if the name contains `Create` or `Copy`.
#[macro_export]
macro_rules! functions {
    ($(
        $(#[$attribute:meta])*
        $visibility:vis fn $name:ident($($parameter:ident: $type:ty),* $(,)?) $(-> $result:ty)? $body:block
    )*) => {$(
        $(#[$attribute])*
        #[inline]
        #[allow(non_snake_case, clippy::too_many_arguments)]
        $visibility fn $name($($parameter: $type),*) $(-> $result)? $body

        const _: () = {
            use $crate::objc::define::{entry, function::Record};

            struct Site;
            impl entry::Site for Site {
                const OWNER: Option<(char, &str)> = None;
                const NAME: &std::ffi::CStr =
                    $crate::objc::selector::until_nul(concat!(stringify!($name), "\0").as_bytes());
            }

            #[used]
            #[unsafe(link_section = "objarc_functions")]
            static RECORD: Record = Record::new(<Site as entry::Site>::NAME, entry::entry::<Site, _, _>($name));

            // A generic function cannot be exported, so the symbol is a jump to it.
            #[unsafe(naked)]
            #[unsafe(export_name = stringify!($name))]
            unsafe extern "C-unwind" fn export() {
                $crate::jump_thunk!(RECORD)
            }
        };
    )*};
}

#[repr(C)]
pub struct Record {
    code: *const c_void,
    name: *const c_char,
    types: *const c_char,
}

// SAFETY: it points to constants.
unsafe impl Sync for Record {}

section!("objarc_functions": Record);

impl Record {
    pub const fn new(name: &'static CStr, (code, types): (*const c_void, *const c_char)) -> Self {
        Self { code, name: name.as_ptr(), types }
    }
}

functions!(
    /// The type encoding of the exported function `name`, or null. It lets a test hold the headers to the code.
    fn objarc_function_types(name: &CStr) -> *const c_char {
        // SAFETY: a record's name is a constant C string.
        let found = records().iter().find(|record| unsafe { CStr::from_ptr(record.name) } == name);
        found.map_or(ptr::null(), |record| record.types)
    }
);
