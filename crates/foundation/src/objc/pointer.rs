//! Pointer parameters: results written through one, `BOOL *stop`, and C arrays.

use super::encoding::{Encode, Encoding, Pointee};
use super::runtime;
use super::value::{Argument, Holding, Return};
use std::cell::Cell;
use std::marker::PhantomData;
use std::{mem, ptr, slice};

/// A pointer to write a result through, which may be null. `Out<Owned<NSError>>` is `NSError **`.
#[repr(transparent)]
pub struct Out<'a, T: Return>(*mut T::Raw, PhantomData<&'a mut T::Raw>);

impl<'a, T: Return> Out<'a, T> {
    pub const NULL: Self = Self(ptr::null_mut(), PhantomData);

    pub fn new(place: &'a mut T::Raw) -> Self {
        Self(place, PhantomData)
    }

    pub fn is_wanted(&self) -> bool {
        !self.0.is_null()
    }

    /// Stores `value` if the caller wants it. An owned object goes to the pool.
    #[inline]
    pub fn set(&self, value: T) {
        if self.is_wanted() {
            let raw = value.into_raw();
            // SAFETY: the pointer is valid for `'a`. The raw form of an owned object is an `Id` that is ours to give.
            unsafe {
                if T::HOLDING == Holding::Owned {
                    runtime::objc_autorelease(mem::transmute_copy(&raw));
                }
                self.0.write(raw);
            }
        }
    }
}

impl<T: Return> Encode for Out<'_, T> {
    const ENCODING: Encoding = T::POINTER;
}

// SAFETY: it is a pointer to the C type.
unsafe impl<T: Return> Argument for Out<'_, T> {
    type Raw = *mut T::Raw;

    #[inline(always)]
    fn into_raw(self) -> Self::Raw {
        self.0
    }

    #[inline(always)]
    unsafe fn from_raw(raw: Self::Raw) -> Option<Self> {
        Some(Self(raw, PhantomData))
    }
}

/// A `BOOL` that the callee may set. `&Stop` is the `BOOL *stop` of an enumeration's block.
#[derive(Default)]
#[repr(transparent)]
pub struct Stop(Cell<u8>);

impl Stop {
    #[inline]
    pub fn is_set(&self) -> bool {
        self.0.get() != 0
    }

    #[inline]
    pub fn set(&self) {
        self.0.set(1)
    }
}

impl Encode for &Stop {
    const ENCODING: Encoding = Encoding::new("^C");
}

// SAFETY: it is a pointer to a `BOOL`.
unsafe impl Argument for &Stop {
    type Raw = *const Stop;

    #[inline(always)]
    fn into_raw(self) -> Self::Raw {
        self
    }

    #[inline(always)]
    unsafe fn from_raw(raw: Self::Raw) -> Option<Self> {
        // SAFETY: the caller's promise.
        unsafe { raw.as_ref() }
    }
}

/// The C array that a caller passed. Raises if it is null and not empty, or is larger than memory.
///
/// # Safety
/// Otherwise it must hold `count` values for `'a`.
#[inline]
pub unsafe fn c_array<'a, T>(start: *const T, count: usize) -> &'a [T] {
    // SAFETY: the caller's promise.
    unsafe { slice::from_raw_parts(checked(start.cast_mut(), count), count) }
}

/// As [`c_array`], for an array to be filled.
///
/// # Safety
/// It must have room for `count` values, and nothing else may use it for `'a`.
#[inline]
pub unsafe fn c_buffer<'a, T>(start: *mut T, count: usize) -> &'a mut [mem::MaybeUninit<T>] {
    // SAFETY: the caller's promise.
    unsafe { slice::from_raw_parts_mut(checked(start, count).cast(), count) }
}

/// Copies `values` to a caller's buffer. Raises if it is null and there are any.
///
/// # Safety
/// As for [`c_buffer`].
#[inline]
pub unsafe fn fill<T: Copy>(buffer: *mut T, values: &[T]) {
    // SAFETY: the caller's promise.
    unsafe { checked(buffer, values.len()).copy_from(values.as_ptr(), values.len()) }
}

#[inline]
fn checked<T>(start: *mut T, count: usize) -> *mut T {
    if count == 0 {
        ptr::dangling_mut()
    } else if start.is_null() || std::alloc::Layout::array::<T>(count).is_err() {
        crate::raise!(NSInvalidArgumentException, "there is no C array of {count} elements at {start:p}")
    } else {
        start
    }
}
