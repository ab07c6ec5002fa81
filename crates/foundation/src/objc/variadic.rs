//! C's variable arguments.

pub use super::arch::VaList;
use super::encoding::{Encode, Encoding};
use super::object::Object;
use super::value::Argument;
use std::iter;

/// A method's or function's last named parameter, and the `...` after it. Rust cannot call such a method.
pub struct Variadic<'a, T> {
    pub last: T,
    pub rest: &'a mut VaList,
}

/// `(id)first, ...` ending in nil.
pub type ObjectList<'a> = Variadic<'a, Option<&'a Object>>;

impl<'a> ObjectList<'a> {
    pub fn objects(self) -> impl Iterator<Item = &'a Object> {
        let mut first = Some(self.last);
        // SAFETY: the declaration says that objects follow until a nil, and `fuse` stops there.
        iter::from_fn(move || first.take().unwrap_or_else(|| unsafe { Object::from_id(self.rest.integer()) })).fuse()
    }
}

impl<T: Encode> Encode for Variadic<'_, T> {
    const ENCODING: Encoding = T::ENCODING;
}

// SAFETY: it is encoded as the named parameter.
unsafe impl<T: Argument> Argument for Variadic<'_, T> {
    type Raw = T::Raw;
    const IS_VARIADIC: bool = true;

    fn into_raw(self) -> T::Raw {
        panic!("variable arguments cannot be sent on; use the method that takes a va_list")
    }

    unsafe fn from_raw(_: T::Raw) -> Option<Self> {
        unreachable!("a variadic entry reads its arguments from the list")
    }

    #[inline]
    unsafe fn from_list(list: *mut VaList) -> Option<Self> {
        // SAFETY: the caller's promise. This is the last parameter, so nothing else reads the list.
        unsafe { Some(Self { last: T::from_list(list)?, rest: &mut *list }) }
    }
}

impl Encode for &mut VaList {
    const ENCODING: Encoding = Encoding::new(VaList::ENCODING);
}

// SAFETY: both architectures pass a `va_list` as a pointer to one that the callee may use up.
unsafe impl Argument for &mut VaList {
    type Raw = *mut VaList;

    #[inline(always)]
    fn into_raw(self) -> Self::Raw {
        self
    }

    #[inline(always)]
    unsafe fn from_raw(raw: Self::Raw) -> Option<Self> {
        // SAFETY: the caller's promise.
        unsafe { raw.as_mut() }
    }
}

impl VaList {
    /// # Safety
    /// The next argument must be a pointer or an integer, at least as wide as `T`.
    #[inline]
    pub unsafe fn integer<T: Copy>(&mut self) -> T {
        assert!(size_of::<T>() <= 8);
        // SAFETY: a narrow value is at the start of its slot, as both architectures are little-endian.
        unsafe { self.next_integer().cast::<T>().read() }
    }

    /// # Safety
    /// The next argument must be a floating-point `T`. C passes an unnamed `float` as a `double`.
    #[inline]
    pub unsafe fn float<T: Copy>(&mut self) -> T {
        // SAFETY: as for `integer`.
        unsafe { self.next_double().cast::<T>().read() }
    }
}

/// Takes a slot of `size` bytes, aligned to its size, from the arguments on the stack.
#[inline]
pub(super) fn take_slot(stack: &mut *const u8, size: usize) -> *const u8 {
    let slot = stack.map_addr(|address| address.next_multiple_of(size));
    *stack = slot.wrapping_add(size);
    slot
}
