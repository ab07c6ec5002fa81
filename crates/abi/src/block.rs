//! Blocks and `__block` variables, from clang's block implementation specification.

use crate::class::RawClass;
use crate::member::Imp;
use core::ffi::{CStr, c_char, c_void};
use core::sync::atomic::{AtomicPtr, AtomicU32};

/// The start of every block. Its captures follow.
#[repr(C)]
pub struct RawBlock {
    pub isa: *const RawClass,
    pub flags: u32,
    pub reserved: u32,
    /// Takes the block as its first argument.
    pub invoke: Imp,
    pub descriptor: *const Descriptor,
}

/// The start of a block's descriptor. [`Helpers`] follow if the block has them, and then its signature.
#[repr(C)]
pub struct Descriptor {
    pub reserved: usize,
    pub size: usize,
}

/// Functions that copy and destroy what a block or a `__block` variable holds.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Helpers {
    pub copy: unsafe extern "C-unwind" fn(to: *mut c_void, from: *mut c_void),
    pub dispose: unsafe extern "C-unwind" fn(*mut c_void),
}

/// The bits of [`RawBlock::flags`] and [`RawByref::flags`].
pub mod flags {
    /// Set by the runtime in a heap copy.
    pub const ON_HEAP: u32 = 1 << 24;
    pub const HAS_HELPERS: u32 = 1 << 25;
    pub const IS_GLOBAL: u32 = 1 << 28;
    pub const RETURNS_IN_MEMORY: u32 = 1 << 29;
    pub const HAS_SIGNATURE: u32 = 1 << 30;
}

/// What a helper tells `_Block_object_assign` and `_Block_object_dispose` about a field.
pub mod field {
    pub const OBJECT: i32 = 3;
    pub const BLOCK: i32 = 7;
    pub const BYREF: i32 = 8;
    pub const WEAK: i32 = 16;
}

impl RawBlock {
    /// # Safety
    /// This must be a real block, with the descriptor that its flags describe.
    pub unsafe fn helpers(&self) -> Option<Helpers> {
        // SAFETY: the flag says that the helpers follow the descriptor's start.
        (self.flags & flags::HAS_HELPERS != 0).then(|| unsafe { self.descriptor.add(1).cast::<Helpers>().read() })
    }

    /// # Safety
    /// As for [`Self::helpers`].
    pub unsafe fn signature(&self) -> Option<&'static CStr> {
        if self.flags & flags::HAS_SIGNATURE == 0 {
            return None;
        }
        let helpers = usize::from(self.flags & flags::HAS_HELPERS != 0);
        // SAFETY: the flags say what precedes the signature, which is null or a constant C string.
        unsafe {
            let text = self.descriptor.add(1).cast::<Helpers>().add(helpers).cast::<*const c_char>().read();
            (!text.is_null()).then(|| CStr::from_ptr(text))
        }
    }
}

/// The start of a `__block` variable. [`Helpers`] follow if it has them, and then the value.
#[repr(C)]
pub struct RawByref {
    /// clang: null. Runtime: the count of a heap copy.
    pub isa: AtomicPtr<c_void>,
    /// Where the variable lives: here, until it is copied to the heap.
    pub forwarding: AtomicPtr<RawByref>,
    pub flags: AtomicU32,
    pub size: u32,
}

const _: () = assert!(size_of::<RawBlock>() == 32 && size_of::<RawByref>() == 24);
