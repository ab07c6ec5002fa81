//! The program's C++ library, if it has one. `libobjc.so` does not link to it.

use super::unwind::{Header, Personality};
use crate::sys::library;
use std::ffi::{CStr, c_uint, c_void};
use std::mem::transmute;
use std::ptr::{NonNull, null_mut};
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{AcqRel, Acquire};

/// Whose layout and exception class a C++ library has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Vendor {
    /// libstdc++.
    Gnu,
    /// libc++abi.
    Llvm,
}

impl Vendor {
    pub const fn exception_class(self) -> u64 {
        u64::from_be_bytes(match self {
            Self::Gnu => *b"GNUCC++\0",
            Self::Llvm => *b"CLNGC++\0",
        })
    }

    /// The last byte of a class is 1 for an exception from `std::rethrow_exception`.
    pub fn of(exception_class: u64) -> Option<Self> {
        [Self::Gnu, Self::Llvm].into_iter().find(|vendor| vendor.exception_class() == exception_class & !1)
    }
}

/// `__cxa_eh_globals`: one thread's exceptions.
#[repr(C)]
pub struct Globals {
    pub caught: *mut u8,
    pub uncaught: c_uint,
}

pub struct Library {
    pub vendor: Vendor,
    pub personality: Personality,
    pub begin_catch: unsafe extern "C" fn(*mut Header) -> *mut c_void,
    pub end_catch: unsafe extern "C-unwind" fn(),
    pub globals: extern "C" fn() -> *mut Globals,
    pub terminate_handler: extern "C" fn() -> extern "C" fn() -> !,
}

const COUNT: usize = 6;
type Symbols = [Option<NonNull<c_void>>; COUNT];

/// Lists the symbols by name, and as weak references, which also find a library that is linked statically.
macro_rules! symbols {
    ($($name:literal),*) => {
        const NAMES: [&str; COUNT] = [$(concat!($name, "\0")),*];
        std::arch::global_asm!(
            ".pushsection .data.rel.ro.objarc_cxx_symbols, \"aw\"",
            ".p2align 3",
            ".globl objarc_cxx_symbols",
            ".hidden objarc_cxx_symbols",
            "objarc_cxx_symbols:",
            $(concat!(".weak ", $name, "\n.quad ", $name),)*
            ".popsection",
        );
    };
}

symbols!(
    "__gxx_personality_v0",
    "__cxa_begin_catch",
    "__cxa_end_catch",
    "__cxa_get_globals",
    "_ZSt13get_terminatev",
    "__cxa_increment_exception_refcount"
);

unsafe extern "C" {
    safe static objarc_cxx_symbols: Symbols;
}

static FOUND: AtomicPtr<Library> = AtomicPtr::new(null_mut());

impl Library {
    /// The library that the program started with, or that [`Self::used_at`] has found since.
    #[inline]
    pub fn get() -> Option<&'static Self> {
        // SAFETY: a published library is never freed.
        unsafe { FOUND.load(Acquire).as_ref() }.or_else(|| {
            objarc_cxx_symbols[0]?;
            Self::publish(objarc_cxx_symbols)
        })
    }

    /// As [`Self::get`], but also looks among the dependencies of the code at `address`, which may be a plug-in.
    pub fn used_at(address: usize) -> Option<&'static Self> {
        let find = |name: &str| library::symbol_seen_from(address, CStr::from_bytes_with_nul(name.as_bytes()).ok()?);
        Self::get().or_else(|| Self::publish(NAMES.map(find)))
    }

    #[cold]
    fn publish(symbols: Symbols) -> Option<&'static Self> {
        let [personality, begin_catch, end_catch, globals, terminate_handler, only_in_llvm] = symbols;
        let file_of = |symbol: NonNull<c_void>| library::file_name_at(symbol.addr().get());
        // A process may hold both libraries. The one that supplies the functions counts.
        let vendor = if only_in_llvm.map(file_of) == Some(file_of(begin_catch?)) { Vendor::Llvm } else { Vendor::Gnu };
        // SAFETY: the C++ ABI gives these functions their types.
        #[expect(clippy::missing_transmute_annotations, reason = "each field has the type")]
        let found = unsafe {
            Self {
                vendor,
                personality: transmute(personality?),
                begin_catch: transmute(begin_catch?),
                end_catch: transmute(end_catch?),
                globals: transmute(globals?),
                terminate_handler: transmute(terminate_handler?),
            }
        };
        library::keep_loaded(found.begin_catch as usize);
        // A thread that loses the race leaves a few words behind, once.
        let _ = FOUND.compare_exchange(null_mut(), Box::into_raw(Box::new(found)), AcqRel, Acquire);
        Self::get()
    }

    /// Counts one more exception in flight on this thread. `begin_catch` counts one fewer.
    pub fn count_throw(&self) {
        // SAFETY: the globals are this thread's.
        unsafe { (*(self.globals)()).uncaught = (*(self.globals)()).uncaught.wrapping_add(1) };
    }

    /// The exception of this thread's innermost C++ handler.
    pub fn innermost_caught(&self) -> Option<NonNull<Header>> {
        // The libraries point to different places before the header, even for another language's exception.
        let distance = if self.vendor == Vendor::Gnu { 80 } else { 96 };
        // SAFETY: the globals are this thread's.
        NonNull::new(NonNull::new(unsafe { (*(self.globals)()).caught })?.as_ptr().wrapping_add(distance).cast())
    }

    /// Makes the library forget that it has caught another language's exception, of which it holds at most one.
    pub fn forget_foreign(&self, exception: *mut Header) {
        if self.innermost_caught() == NonNull::new(exception) {
            // SAFETY: the globals are this thread's.
            unsafe { (*(self.globals)()).caught = null_mut() };
        }
    }
}
