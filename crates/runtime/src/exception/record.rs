//! Exceptions, ours and others'.
//!
//! Ours has the layout of a C++ exception whose value is an `id`. In a program with a C++ library it takes that
//! library's exception class too, so that `catch`, `throw;`, `std::exception_ptr` and nested handlers all treat it as
//! their own.

use super::cxx::{Library, Vendor};
use super::type_info::{__objc_id_type_info, TypeInfo};
use super::unwind::{Header, Reason};
use crate::lifetime::{self, weak::Witness};
use crate::object::Object;
use crate::sys::out_of_memory;
use std::ffi::{c_int, c_void};
use std::mem::offset_of;
use std::ptr::NonNull;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::AcqRel;

const OBJC_CLASS: u64 = u64::from_be_bytes(*b"OBJAOBJC");

/// `__cxa_exception`, in the form that libstdc++ and libc++abi share.
#[repr(C)]
struct CxxException {
    gnu_owners: AtomicU32,
    /// libc++abi's count. In its dependent exception, the primary one's value.
    llvm_owners: usize,
    /// In libstdc++'s dependent exception, the primary one's value.
    thrown_type: *const TypeInfo,
    destructor: Option<unsafe extern "C-unwind" fn(&Thrown)>,
    unexpected_handler: Option<extern "C" fn() -> !>,
    terminate_handler: Option<extern "C" fn() -> !>,
    next_caught: *mut c_void,
    /// How many handlers hold it. Negative while it is being thrown again.
    handlers: c_int,
    search_cache: [c_int; 7],
    /// What `__cxa_begin_catch` returns.
    caught_value: *mut c_void,
    header: Header,
}

#[repr(C)]
struct Record {
    cxx: CxxException,
    thrown: Thrown,
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Thrown {
    object: Option<Object>,
    /// The reference that the exception holds. libobjc2 holds none, so a handler may send `-dealloc` itself.
    owned: Option<Witness>,
}

const _: () = assert!(offset_of!(CxxException, header) == 96 && offset_of!(Record, thrown) == 128);

/// An exception of any language that is in flight or caught.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Exception(NonNull<Header>);

impl Exception {
    /// A new exception that keeps `object` alive.
    #[inline]
    pub fn new(object: Option<Object>) -> Self {
        let owned = object.and_then(Witness::of);
        if owned.is_some() {
            object.map(lifetime::retain);
        }
        let cxx = CxxException {
            gnu_owners: AtomicU32::new(1),
            llvm_owners: 1,
            thrown_type: &raw const __objc_id_type_info,
            destructor: Some(release_object),
            unexpected_handler: None,
            terminate_handler: None,
            next_caught: std::ptr::null_mut(),
            handlers: 0,
            search_cache: [0; 7],
            caught_value: std::ptr::null_mut(),
            header: Header { class: OBJC_CLASS, cleanup: Some(disown), stop: 0, handler_frame: 0 },
        };
        // SAFETY: `malloc` aligns to 16. It must be `malloc`, since a C++ library may be the one to free the record.
        let exception = unsafe {
            let record = NonNull::new(libc::malloc(size_of::<Record>()).cast::<Record>());
            let record = record.unwrap_or_else(|| out_of_memory(size_of::<Record>()));
            record.write(Record { cxx, thrown: Thrown { object, owned } });
            Self(record.byte_add(offset_of!(CxxException, header)).cast())
        };
        if let Some(library) = Library::get() {
            exception.share_with(library);
        }
        exception
    }

    /// # Safety
    /// The exception must outlive every use of the result.
    pub unsafe fn from_header(header: NonNull<Header>) -> Self {
        Self(header)
    }

    pub fn header(self) -> *mut Header {
        self.0.as_ptr()
    }

    pub fn class(self) -> u64 {
        // SAFETY: the type's invariant.
        unsafe { (*self.header()).class }
    }

    /// Valid only for our exceptions and C++'s.
    fn cxx(self) -> *mut CxxException {
        self.header().wrapping_byte_sub(offset_of!(CxxException, header)).cast()
    }

    /// Turns an exception of ours that is in flight into one of the library's. Leaves any other alone.
    pub fn share_with(self, library: &Library) {
        if self.class() == OBJC_CLASS {
            let terminate = Some((library.terminate_handler)());
            // SAFETY: the record is ours, and only this thread has it.
            unsafe {
                (*self.header()).class = library.vendor.exception_class();
                ((*self.cxx()).terminate_handler, (*self.cxx()).unexpected_handler) = (terminate, terminate);
            }
            library.count_throw();
        }
    }

    /// The C++ library that keeps track of this exception.
    pub fn library(self) -> Option<&'static Library> {
        let vendor = Vendor::of(self.class())?;
        // SAFETY: the type's invariant.
        let cleanup = unsafe { (*self.header()).cleanup }?;
        Library::used_at(cleanup as usize).filter(|library| library.vendor == vendor)
    }

    /// What was thrown, if it is an Objective-C object or nil.
    #[inline]
    pub fn object(self) -> Option<Option<Object>> {
        let mut cxx = self.cxx();
        // SAFETY: the class says that the exception has this layout, and its type that an `id` follows.
        unsafe {
            if self.class() != OBJC_CLASS {
                let vendor = Vendor::of(self.class())?;
                if self.class() & 1 == 1 {
                    let value = if vendor == Vendor::Gnu { (*cxx).thrown_type.addr() } else { (*cxx).llvm_owners };
                    cxx = std::ptr::with_exposed_provenance_mut(value - size_of::<CxxException>());
                }
                if !(*(*cxx).thrown_type).is_objc() {
                    return None;
                }
            }
            Some((*cxx.cast::<Record>()).thrown.object)
        }
    }

    /// What the C++ library handed to this exception's latest handler.
    pub fn caught_value(self) -> *mut c_void {
        // SAFETY: the class says that the exception has this layout.
        Vendor::of(self.class()).map_or(std::ptr::null_mut(), |_| unsafe { (*self.cxx()).caught_value })
    }

    /// Whether a C++ library has a handler for it, and has not been told that it is thrown again.
    pub fn is_held_by_cxx(self) -> bool {
        // SAFETY: the class says that the exception has this layout.
        Vendor::of(self.class()).is_some() && unsafe { (*self.cxx()).handlers } > 0
    }

    /// Does what `__cxa_rethrow` does before it unwinds, so that the end of the handler does not free the exception.
    pub fn mark_rethrown(self, library: &Library) {
        if self.is_held_by_cxx() {
            // SAFETY: as just checked, the exception has this layout.
            unsafe { (*self.cxx()).handlers *= -1 };
            library.count_throw();
        }
    }
}

extern "C-unwind" fn release_object(thrown: &Thrown) {
    if let Some(object) = thrown.owned.and_then(Witness::survivor) {
        lifetime::release(object);
    }
}

/// Ends the throw's share of the record. A `std::exception_ptr` may have another.
unsafe extern "C-unwind" fn disown(_: Reason, header: *mut Header) {
    // SAFETY: only our records have this clean-up, and the last owner frees them.
    unsafe {
        let record = Exception(NonNull::new_unchecked(header)).cxx().cast::<Record>();
        if (*record).cxx.gnu_owners.fetch_sub(1, AcqRel) == 1 {
            let thrown = (*record).thrown;
            libc::free(record.cast());
            release_object(&thrown);
        }
    }
}
