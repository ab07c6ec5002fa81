//! A method, as the runtime's other modules see it.

use crate::selector::{Name, Sel};
use crate::sys::text::Text;
use objarc_abi::atomic::AtomicPtr;
use objarc_abi::member::{Imp, RawMethod};
use std::ffi::c_void;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Release};

/// A `Method` that is not null. It lives as long as its class.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Method(pub &'static RawMethod);

impl Method {
    /// # Safety
    /// `place` must hold null or a method of a live class.
    #[inline(always)]
    pub unsafe fn load(place: &AtomicPtr<RawMethod>) -> Option<Self> {
        // SAFETY: the caller's promise.
        unsafe { place.load(Acquire).as_ref() }.map(Self)
    }

    pub fn store(method: Option<Self>, place: &AtomicPtr<RawMethod>) {
        place.store(method.map_or(std::ptr::null_mut(), Self::as_ptr), Release);
    }

    pub fn as_ptr(self) -> *mut RawMethod {
        std::ptr::from_ref(self.0).cast_mut()
    }

    #[inline(always)]
    pub fn imp(self) -> Imp {
        // SAFETY: the field always holds a function.
        unsafe { std::mem::transmute::<*mut c_void, Imp>(self.0.imp.load(Acquire)) }
    }

    /// Changes the code and nothing else. `class::edit` also updates the fast paths.
    pub fn swap_imp(self, imp: Imp) -> Imp {
        // SAFETY: the field always holds a function.
        unsafe { std::mem::transmute::<*mut c_void, Imp>(self.0.imp.swap(imp as *mut c_void, AcqRel)) }
    }

    #[inline]
    pub fn selector(self) -> Sel {
        // SAFETY: a method has a selector, and selectors are never freed.
        Sel(unsafe { &*self.0.selector })
    }

    #[inline]
    pub fn name(self) -> &'static Name {
        self.selector().name()
    }

    /// The plain encoding, which is the selector's. The method's own has class names, which GNUstep Base cannot read.
    pub fn types(self) -> Option<Text<'static>> {
        // SAFETY: the types are null or a constant C string.
        self.selector().types().or_else(|| unsafe { Text::from_ptr(self.0.types) })
    }
}
