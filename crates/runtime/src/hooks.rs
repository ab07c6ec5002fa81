//! The function pointers through which a Foundation library extends the runtime.
//!
//! Programs assign to these variables by name. They hold raw pointers, so that any layer may read them.

#![allow(non_upper_case_globals, reason = "the names are the ABI's")]

use crate::method::Method;
use crate::selector::Sel;
use crate::sys::text::Text;
use objarc_abi::class::{RawCategory, RawClass};
use objarc_abi::member::Imp;
use objarc_abi::object::RawObject;
use std::ffi::{c_int, c_void};
use std::marker::PhantomData;
use std::sync::atomic::Ordering::{AcqRel, Acquire};
use std::sync::atomic::{AtomicPtr, AtomicU64};

/// A C variable that holds null or a function of type `F`.
#[repr(transparent)]
pub struct Hook<F>(AtomicPtr<c_void>, PhantomData<F>);

impl<F: Copy> Hook<F> {
    pub const fn unset() -> Self {
        Self(AtomicPtr::new(std::ptr::null_mut()), PhantomData)
    }

    #[inline]
    pub fn get(&self) -> Option<F> {
        Self::function(self.0.load(Acquire))
    }

    pub fn replace(&self, function: Option<F>) -> Option<F> {
        // SAFETY: `F` is a function pointer.
        let pointer = function.map_or(std::ptr::null_mut(), |function| unsafe { std::mem::transmute_copy(&function) });
        Self::function(self.0.swap(pointer, AcqRel))
    }

    #[inline]
    fn function(pointer: *mut c_void) -> Option<F> {
        const { assert!(size_of::<F>() == size_of::<usize>()) };
        // SAFETY: the variable holds null or an `F`.
        (!pointer.is_null()).then(|| unsafe { std::mem::transmute_copy(&pointer) })
    }
}

/// `struct objc_slot`, the older form of a look-up's result.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Slot {
    pub owner: *const RawClass,
    pub cached_for: *const RawClass,
    pub types: Option<Text<'static>>,
    pub version: c_int,
    pub imp: Option<Imp>,
    pub selector: Option<Sel>,
}

impl Slot {
    pub fn new(class: *const RawClass, selector: Sel, types: Option<Text<'static>>, imp: Imp) -> Self {
        // Version zero tells the caller not to cache the slot.
        Self { owner: class, cached_for: class, types, version: 0, imp: Some(imp), selector: Some(selector) }
    }
}

type Id = *mut RawObject;

macro_rules! hooks {
    ($($(#[$doc:meta])* $name:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {$(
        $(#[$doc])*
        #[unsafe(no_mangle)]
        pub static $name: Hook<unsafe extern "C-unwind" fn($($argument),*) $(-> $result)?> = Hook::unset();
    )*};
}

hooks! {
    /// Asked for a class that is not loaded.
    _objc_lookup_class(Text) -> *const RawClass;
    /// Told of each class and category as it is loaded.
    _objc_load_callback(*const RawClass, *const RawCategory);
    /// Asked for another receiver when a method is missing.
    objc_proxy_lookup(Id, Sel) -> Id;
    /// Asked for code to run when a method is missing.
    __objc_msg_forward2(Id, Sel) -> Option<Imp>;
    /// The older form of that.
    __objc_msg_forward3(Id, Sel) -> *const Slot;
    /// Asked for code to run when a send's types disagree with the method's.
    _objc_selector_type_mismatch2(*const RawClass, Sel, Method) -> Option<Imp>;
    /// The older form of that.
    _objc_selector_type_mismatch(*const RawClass, Sel, *mut Slot) -> *const Slot;
    /// Asked whether an object that keeps its own count may be loaded from a weak reference.
    _objc_weak_load(Id) -> Id;
    /// Told of an exception that nothing catches.
    _objc_unexpected_exception(Id);
    /// Asked for the class that stands for another language's exception.
    _objc_class_for_boxing_foreign_exception(i64) -> *const RawClass;
}

/// Whether the program wants to hear of sends with the wrong types.
pub fn is_watching_types() -> bool {
    _objc_selector_type_mismatch2.get().is_some() || _objc_selector_type_mismatch.get().is_some()
}

/// Changes whenever a look-up might give another method than before.
#[unsafe(no_mangle)]
pub static objc_method_cache_version: AtomicU64 = AtomicU64::new(1);
