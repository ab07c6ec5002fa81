//! How Rust types cross a call to or from Objective-C. The crate's front page has the table.

use super::encoding::{Encode, Encoding, Pointee};
use super::object::ObjectType;
use super::owned::{Owned, Unowned};
use super::runtime::{self, Id, RawSel};
use super::selector::Sel;
use super::variadic::VaList;
use objarc_abi::member::Imp;
use objarc_abi::object::RawObject;
use std::cmp::Ordering;
use std::ffi::{CStr, c_char, c_void};
use std::ptr;

/// A type that a method, function or block may take.
///
/// # Safety
/// `Raw` must have the ABI of the C type that the encoding names.
pub unsafe trait Argument: Encode + Sized {
    type Raw: Copy;
    /// Whether this stands for the last named parameter and the `...` after it.
    const IS_VARIADIC: bool = false;

    fn into_raw(self) -> Self::Raw;

    /// Returns `None` for a null that the type cannot hold.
    ///
    /// # Safety
    /// `raw` must be valid for its C type while the result lives.
    unsafe fn from_raw(raw: Self::Raw) -> Option<Self>;

    /// # Safety
    /// As for [`Self::from_raw`]. The next value in `list` must be of this type.
    #[inline]
    unsafe fn from_list(list: *mut VaList) -> Option<Self> {
        // SAFETY: the caller's promise.
        unsafe { Self::from_raw(if is_float::<Self>() { (*list).float() } else { (*list).integer() }) }
    }

    /// The object, if this is a reference to one.
    #[inline(always)]
    fn identity(&self) -> Id {
        ptr::null_mut()
    }
}

const fn is_float<T: Encode>() -> bool {
    const { matches!(T::ENCODING.text(), b"f" | b"d") }
}

/// What a returned value holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holding {
    Value,
    Borrowed,
    Owned,
}

/// A type that a method, function or block may return.
///
/// # Safety
/// `Raw` must have the ABI of the C type that the encoding names, and be [`Id`] unless it holds a plain value.
pub unsafe trait Return: Encode + Sized {
    type Raw: Copy;
    /// What a Rust caller gets. Every object comes back owned.
    type Received;
    const HOLDING: Holding = Holding::Value;

    /// Leaves the count alone.
    fn into_raw(self) -> Self::Raw;

    /// Returns `None` for a null that the type cannot hold.
    ///
    /// # Safety
    /// A call must just have returned `raw`, and `retained` must say whether the caller owns it.
    unsafe fn receive(raw: Self::Raw, retained: bool) -> Option<Self::Received>;
}

/// Lets a type with no ownership cross calls by way of a C type.
macro_rules! converted {
    ($([$($generics:tt)*])? for $type:ty as $raw:ty = $encoding:expr, $into:expr, $from:expr) => {
        impl$(<$($generics)*>)? Encode for $type {
            const ENCODING: Encoding = $encoding;
        }
        // SAFETY: each use pairs the C type with its encoding.
        unsafe impl$(<$($generics)*>)? Argument for $type {
            type Raw = $raw;
            #[inline(always)]
            fn into_raw(self) -> $raw {
                $into(self)
            }
            #[inline(always)]
            unsafe fn from_raw(raw: $raw) -> Option<Self> {
                $from(raw)
            }
        }
        // SAFETY: as for `Argument`.
        unsafe impl$(<$($generics)*>)? Return for $type {
            type Raw = $raw;
            type Received = Self;
            #[inline(always)]
            fn into_raw(self) -> $raw {
                $into(self)
            }
            #[inline(always)]
            unsafe fn receive(raw: $raw, _: bool) -> Option<Self> {
                $from(raw)
            }
        }
    };
}
pub(crate) use converted;

/// Lets `Copy` types that have a C layout cross calls as they are: `plain!(NSRange = "{_NSRange=QQ}")`.
macro_rules! plain {
    ($($type:ty = $encoding:literal),* $(,)?) => {
        const _: () = {
            use $crate::objc::encoding::{Encode, Encoding};
            use $crate::objc::value::{Argument, Return};
            $($crate::objc::value::converted!(for $type as $type = Encoding::new($encoding), std::convert::identity, Some);)*
        };
    };
}
pub(crate) use plain;

plain!(() = "v", i8 = "c", u8 = "C", i16 = "s", u16 = "S", i32 = "i", u32 = "I", i64 = "q", u64 = "Q");
plain!(isize = "q", usize = "Q", f32 = "f", f64 = "d", Option<Imp> = "^?");

converted!(for bool as u8 = Encoding::new("C"), u8::from, |raw| Some(raw != 0));
converted!(for Ordering as isize = Encoding::new("q"), |order| order as isize, |raw: isize| Some(raw.cmp(&0)));
converted!([T: Pointee] for *mut T as Self = T::POINTER, std::convert::identity, Some);
converted!([T: Pointee] for *const T as Self = Encoding::new("r").then(T::POINTER.text()), std::convert::identity, Some);
converted!(for Sel as RawSel = Encoding::new(":"), Sel::raw, |raw: RawSel| {
    // SAFETY: a `SEL` is null or a selector, which is never freed.
    unsafe { raw.as_ref() }.map(Sel)
});
converted!(for Option<Sel> as RawSel = Encoding::new(":"), |it: Self| it.map_or(ptr::null(), Sel::raw), nullable);
converted!(for &CStr as *const c_char = Encoding::new("r*"), CStr::as_ptr, |raw: *const c_char| {
    // SAFETY: the callers of `from_raw` and `receive` vouch for the string.
    (!raw.is_null()).then(|| unsafe { CStr::from_ptr(raw) })
});
converted!(for Option<&CStr> as *const c_char = Encoding::new("r*"), |it: Self| it.map_or(ptr::null(), CStr::as_ptr), nullable);

/// The conversion of `Option<T>`, for use where that of `T` is safe.
#[inline(always)]
fn nullable<T: Argument>(raw: T::Raw) -> Option<Option<T>> {
    // SAFETY: only `from_raw` and `receive` call this, and their callers vouch for the value.
    Some(unsafe { T::from_raw(raw) })
}

impl Pointee for c_void {
    const POINTER: Encoding = Encoding::new("^v");
}

impl Pointee for RawObject {
    const POINTER: Encoding = Encoding::new("@");
}

// SAFETY: an object reference is a pointer.
unsafe impl<T: ObjectType> Argument for &T {
    type Raw = Id;

    #[inline(always)]
    fn into_raw(self) -> Id {
        self.id()
    }

    #[inline(always)]
    unsafe fn from_raw(raw: Id) -> Option<Self> {
        // SAFETY: the caller's promise.
        unsafe { raw.cast::<T>().as_ref() }
    }

    #[inline(always)]
    fn identity(&self) -> Id {
        self.id()
    }
}

// SAFETY: an object reference is a pointer.
unsafe impl<T: ObjectType> Argument for Option<&T> {
    type Raw = Id;

    #[inline(always)]
    fn into_raw(self) -> Id {
        self.map_or(ptr::null_mut(), T::id)
    }

    #[inline(always)]
    unsafe fn from_raw(raw: Id) -> Option<Self> {
        nullable(raw)
    }
}

/// # Safety
/// As for [`Return::receive`].
#[inline(always)]
unsafe fn claim<T: ObjectType>(raw: Id, retained: bool) -> Option<Owned<T>> {
    // SAFETY: either way, the object is now owned.
    unsafe { Owned::from_id(if retained { raw } else { runtime::objc_retainAutoreleasedReturnValue(raw) }) }
}

macro_rules! returned_object {
    ($type:ty, $holding:ident, $into:expr) => {
        returned_object!($type, $holding, $into, Owned<T>, std::convert::identity);
        returned_object!(Option<$type>, $holding, |it: Self| it.map_or(ptr::null_mut(), $into), Option<Owned<T>>, Some);
    };
    ($type:ty, $holding:ident, $into:expr, $received:ty, $from:expr) => {
        impl<T: ObjectType> Encode for $type {
            const ENCODING: Encoding = Encoding::new(T::ENCODING);
        }
        // SAFETY: the raw type is `Id`.
        unsafe impl<T: ObjectType> Return for $type {
            type Raw = Id;
            type Received = $received;
            const HOLDING: Holding = Holding::$holding;
            #[inline(always)]
            fn into_raw(self) -> Id {
                $into(self)
            }
            #[inline(always)]
            unsafe fn receive(raw: Id, retained: bool) -> Option<$received> {
                // SAFETY: the caller's promise.
                $from(unsafe { claim(raw, retained) })
            }
        }
    };
}

returned_object!(&T, Borrowed, T::id);
returned_object!(Unowned<T>, Borrowed, Unowned::into_id);
returned_object!(Owned<T>, Owned, Owned::into_id);
