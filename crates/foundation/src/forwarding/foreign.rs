//! Makes and receives calls whose signature is known only at run time, through libffi.
//!
//! libffi maps its entry points from the library's own file, so no memory is ever both writable and executable.

use super::passing;
use crate::prelude::*;
use libffi_sys as ffi;
use objarc_abi::encoding::Type;
use objarc_abi::member::Imp;
use std::{mem, ptr};

/// Gets the place for the result, a pointer to each argument, and the context that it was registered with.
pub type Handler<T> = unsafe extern "C-unwind" fn(*mut ffi::ffi_cif, *mut u8, *mut *mut u8, &'static T);

// libffi's frames have unwind tables, but its crate declares that nothing unwinds through them.
unsafe extern "C-unwind" {
    fn ffi_call(interface: *const ffi::ffi_cif, code: Imp, result: *mut u8, arguments: *mut *mut u8);
}

pub struct Interface(ffi::ffi_cif);

// SAFETY: it is constant once prepared, and so is all that it points to.
unsafe impl Sync for Interface {}
// SAFETY: as for `Sync`.
unsafe impl Send for Interface {}

impl Interface {
    /// The error is a type that cannot be passed.
    pub fn new<'a>(result: Type<'a>, arguments: impl Iterator<Item = Type<'a>>) -> Result<Self, Type<'a>> {
        let describe = |of_type: Type<'a>| passing::describe(&of_type).ok_or(of_type);
        let (returned, mut interface) = (describe(result)?, ffi::ffi_cif::default());
        let arguments = arguments.map(describe).collect::<Result<Vec<_>, _>>()?.leak();
        // SAFETY: the descriptions are well formed, and live for ever.
        let status = unsafe {
            let count = arguments.len() as u32;
            ffi::ffi_prep_cif(&mut interface, ffi::ffi_abi_FFI_DEFAULT_ABI, count, returned, arguments.as_mut_ptr())
        };
        if status == ffi::ffi_status_FFI_OK { Ok(Self(interface)) } else { Err(result) }
    }

    /// # Safety
    /// `code` must have this signature. `result` needs room for a word at least, and `arguments` may be overwritten.
    pub unsafe fn call(&self, code: Imp, result: *mut u8, arguments: *mut *mut u8) {
        // SAFETY: the caller's promise.
        unsafe { ffi_call(&self.0, code, result, arguments) }
    }

    /// A function with this signature that calls `handler`. It is never freed.
    pub fn entry_point<T>(&'static self, handler: Handler<T>, context: &'static T) -> Imp {
        let mut code = ptr::null_mut();
        // SAFETY: the closure is prepared before its code is returned, and the handler has libffi's signature.
        unsafe {
            let closure = ffi::ffi_closure_alloc(size_of::<ffi::ffi_closure>(), &mut code).cast::<ffi::ffi_closure>();
            if closure.is_null() {
                raise!(NSMallocException, "the system refused the executable memory that forwarding needs");
            }
            let (interface, context) = (ptr::from_ref(&self.0).cast_mut(), ptr::from_ref(context).cast_mut());
            type Unwinds = unsafe extern "C" fn(*mut ffi::ffi_cif, *mut c_void, *mut *mut c_void, *mut c_void);
            let handler = mem::transmute::<Handler<T>, Unwinds>(handler);
            ffi::ffi_prep_closure_loc(closure, interface, Some(handler), context.cast(), code);
            mem::transmute::<*mut c_void, Imp>(code)
        }
    }
}
