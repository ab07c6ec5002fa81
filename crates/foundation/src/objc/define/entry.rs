//! Makes the C entry point of a Rust function: it converts the arguments, calls, and applies the ownership family.

use crate::objc::arch::{ARGUMENT_REGISTERS, hand_off_thunk, variadic_thunk};
use crate::objc::encoding::Encoding;
use crate::objc::object::{Object, ObjectType};
use crate::objc::owned::Owned;
use crate::objc::runtime::{self, Id};
use crate::objc::selector::Family;
use crate::objc::send::Arguments;
use crate::objc::value::{Argument, Holding, Return};
use crate::objc::variadic::VaList;
use std::ffi::{CStr, c_char, c_void};
use std::mem;

/// The method or function that an entry point belongs to.
pub trait Site {
    /// For a method, `+` or `-` and the class's name.
    const OWNER: Option<(char, &str)>;
    const NAME: &CStr;
    const FAMILY: Family =
        if Self::OWNER.is_some() { Family::of_method(Self::NAME) } else { Family::of_function(Self::NAME) };
}

/// A Rust function that can be called from C. `Signature` is its parameters and result.
pub trait Body<S: Site, Signature>: Copy {
    const CODE: *const c_void;
    const TYPES: *const c_char;
}

/// The entry point and type encoding of `_body`, which must be a function item.
pub const fn entry<S: Site, Signature, Rust: Body<S, Signature>>(_body: Rust) -> (*const c_void, *const c_char) {
    assert!(size_of::<Rust>() == 0);
    (Rust::CODE, Rust::TYPES)
}

/// The type encoding of a function with these parameters and result.
pub const fn types<A: Arguments, R: Return>() -> *const c_char {
    const { &Encoding::of_signature(R::ENCODING, A::PARTS) }.as_ptr()
}

const fn autoreleases<S: Site, R: Return>() -> bool {
    matches!((S::FAMILY, R::HOLDING), (Family::Ordinary, Holding::Owned))
}

const fn consumes<S: Site, R: Return>() -> bool {
    matches!((S::FAMILY, R::HOLDING), (Family::Init, Holding::Borrowed | Holding::Owned))
}

/// Gives the result the count that its family promises, except that an autorelease is left to the caller.
#[inline(always)]
fn finish<S: Site, R: Return>(result: R, consumed: Option<Owned>) -> R::Raw {
    let raw = result.into_raw();
    if const { matches!((S::FAMILY, R::HOLDING), (Family::Init | Family::Retained, Holding::Borrowed)) } {
        // SAFETY: the raw form of a borrowed object is nil or a live `Id`.
        let object = unsafe { Object::from_id(mem::transmute_copy::<R::Raw, Id>(&raw)) };
        match (object, consumed) {
            (Some(object), Some(receiver)) if receiver.is(object) => mem::forget(receiver),
            (object, _receiver) => mem::forget(object.map(Object::owned)),
        }
    }
    raw
}

#[cold]
fn nil_argument(owner: Option<(char, &str)>, name: &CStr) -> ! {
    let name = name.to_string_lossy();
    match owner {
        Some((sign, class)) => crate::raise!(NSInvalidArgumentException, "{sign}[{class} {name}]: nil argument"),
        None => crate::raise!(NSInvalidArgumentException, "{name}: nil argument"),
    }
}

macro_rules! body {
    ($($value:ident $type:ident),*) => {
        const _: () = {
            #[inline(always)]
            #[allow(clippy::too_many_arguments)]
            unsafe fn call<S: Site, Rust: Fn($($type),*) -> R, R: Return, $($type: Argument),*>(
                $($value: Option<$type>),*
            ) -> R::Raw {
                let mut consumed = None;
                if const { consumes::<S, R>() } {
                    let objects: &[Option<Id>] = &[$($value.as_ref().map($type::identity)),*];
                    // SAFETY: an initialiser's caller gives up the receiver, which is the first argument.
                    consumed = objects[0].and_then(|receiver| unsafe { Owned::from_id(receiver) });
                }
                $(let Some($value) = $value else { nil_argument(S::OWNER, S::NAME) };)*
                // SAFETY: a function item has no bytes, and `entry` was shown one.
                let body = unsafe { mem::zeroed::<Rust>() };
                finish::<S, R>(body($($value),*), consumed)
            }

            unsafe extern "C-unwind" fn direct<S: Site, Rust: Fn($($type),*) -> R, R: Return, $($type: Argument),*>(
                $($value: $type::Raw),*
            ) -> R::Raw {
                // SAFETY: callers pass what the signature declares.
                unsafe { call::<S, Rust, R, $($type),*>($($type::from_raw($value)),*) }
            }

            /// For an owned result when some arguments are on the stack, where a thunk cannot pass them on.
            unsafe extern "C-unwind" fn pooled<S: Site, Rust: Fn($($type),*) -> R, R: Return, $($type: Argument),*>(
                $($value: $type::Raw),*
            ) -> Id {
                // SAFETY: as for `direct`. The raw form of an owned object is an `Id`.
                unsafe { runtime::objc_autorelease(mem::transmute_copy(&direct::<S, Rust, R, $($type),*>($($value),*))) }
            }

            unsafe extern "C-unwind" fn listed<S: Site, Rust: Fn($($type),*) -> R, R: Return, $($type: Argument),*>(
                _list: *mut VaList,
            ) -> R::Raw {
                // SAFETY: callers pass what the signature declares, and named arguments travel as unnamed ones do.
                unsafe { call::<S, Rust, R, $($type),*>($($type::from_list(_list)),*) }
            }

            /// The runtime hands a result straight to an ARC caller only from a tail call, which Rust cannot promise.
            #[unsafe(naked)]
            unsafe extern "C-unwind" fn handing_off<S: Site, Rust: Fn($($type),*) -> R, R: Return, $($type: Argument),*>() {
                hand_off_thunk!(direct::<S, Rust, R, $($type),*>)
            }

            #[unsafe(naked)]
            unsafe extern "C-unwind" fn variadic<S: Site, Rust: Fn($($type),*) -> R, R: Return, $($type: Argument),*>() {
                variadic_thunk!(listed::<S, Rust, R, $($type),*>, autoreleases::<S, R>())
            }

            impl<S: Site, Rust, R: Return, $($type: Argument),*> Body<S, (($($type,)*), R)> for Rust
            where
                Rust: Copy + Fn($($type),*) -> R,
            {
                const TYPES: *const c_char = types::<($($type,)*), R>();
                const CODE: *const c_void = if false $(|| $type::IS_VARIADIC)* {
                    assert!(size_of::<R::Raw>() <= 16 $(&& size_of::<$type::Raw>() <= 8)*, "too large for a va_list");
                    variadic::<S, Rust, R, $($type),*> as _
                } else if !autoreleases::<S, R>() {
                    direct::<S, Rust, R, $($type),*> as _
                } else if fit_in_registers(&[$(size_of::<$type::Raw>()),*]) {
                    handing_off::<S, Rust, R, $($type),*> as _
                } else {
                    pooled::<S, Rust, R, $($type),*> as _
                };
            }
        };
    };
}
for_each_arity!(body);

const fn fit_in_registers(mut sizes: &[usize]) -> bool {
    let mut words = 0;
    while let [size, rest @ ..] = sizes {
        if *size > 16 {
            return false;
        }
        words += size.div_ceil(8);
        sizes = rest;
    }
    words <= ARGUMENT_REGISTERS
}
