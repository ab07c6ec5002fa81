//! `__block` variables, which move to the heap when the first block that uses one does.

use super::placement::{alignment_for, allocate};
use crate::sys::lock::Backoff;
use crate::sys::size_class::SizeClass;
use crate::sys::{heap, out_of_memory};
use objarc_abi::block::{Helpers, RawByref, flags};
use std::ptr::{self, NonNull};
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicPtr, AtomicUsize};

/// Set in a `__block` variable on the stack by the thread that moves it.
const IS_MOVING: u32 = 1;

/// A `__block` variable, on the stack or on the heap.
#[derive(Clone, Copy)]
pub struct Byref(pub NonNull<RawByref>);

impl Byref {
    fn raw<'a>(self) -> &'a RawByref {
        // SAFETY: a variable outlives the blocks and the scope that refer to it.
        unsafe { self.0.as_ref() }
    }

    /// Where the variable lives now.
    fn current(self) -> Self {
        // SAFETY: a variable always forwards to itself or its copy.
        Self(unsafe { NonNull::new_unchecked(self.raw().forwarding.load(Acquire)) })
    }

    /// A heap copy keeps its count where clang leaves a null isa.
    fn count<'a>(self) -> &'a AtomicUsize {
        // SAFETY: both are atomic words.
        unsafe { AtomicUsize::from_ptr(self.raw().isa.as_ptr().cast()) }
    }

    fn has(self, flag: u32) -> bool {
        self.raw().flags.load(Relaxed) & flag != 0
    }

    fn helpers(self) -> Option<Helpers> {
        // SAFETY: the flag says that the helpers follow the fixed fields.
        self.has(flags::HAS_HELPERS).then(|| unsafe { self.0.add(1).cast().read() })
    }

    /// Returns the heap copy, if there is one yet, with a reference for the caller.
    #[inline(always)]
    pub fn try_share(self) -> Option<Self> {
        let current = self.current();
        current.has(flags::ON_HEAP).then(|| {
            current.count().fetch_add(1, Relaxed);
            current
        })
    }

    pub fn share(self) -> Self {
        let mut backoff = Backoff::default();
        loop {
            if let Some(copy) = self.try_share() {
                return copy;
            }
            // Blocks on two threads may be copied at once, as under `dispatch_apply`.
            let flags = self.raw().flags.fetch_or(IS_MOVING, Relaxed);
            if flags & IS_MOVING == 0 {
                return self.move_to_heap(flags);
            }
            backoff.wait();
        }
    }

    #[inline(never)]
    fn move_to_heap(self, old_flags: u32) -> Self {
        let size = self.raw().size;
        let alignment = alignment_for(self.0.addr().get(), size as usize);
        let memory = allocate(0, 0, size as usize, alignment).unwrap_or_else(|| out_of_memory(size as usize));
        let copy = Self(memory.cast());
        // SAFETY: the memory has room for the variable, and the helper is the variable's own.
        unsafe {
            let value_size = size as usize - size_of::<RawByref>();
            copy.0.add(1).cast::<u8>().copy_from_nonoverlapping(self.0.add(1).cast(), value_size);
            // One reference is the scope's, and one the caller's.
            let (isa, forwarding) = (AtomicPtr::new(ptr::without_provenance_mut(2)), AtomicPtr::new(copy.0.as_ptr()));
            copy.0.write(RawByref { isa, forwarding, flags: (old_flags | flags::ON_HEAP).into(), size });
            // The helper may copy a block that refers to this same variable.
            self.raw().forwarding.store(copy.0.as_ptr(), Release);
            if let Some(helpers) = self.helpers() {
                (helpers.copy)(copy.0.as_ptr().cast(), self.0.as_ptr().cast());
            }
        }
        copy
    }

    #[inline(always)]
    pub fn release(self) {
        let current = self.current();
        if current.has(flags::ON_HEAP)
            && (current.count().load(Acquire) == 1 || current.count().fetch_sub(1, AcqRel) == 1)
        {
            // SAFETY: that was the last reference.
            unsafe { current.destroy() }
        }
    }

    #[inline(never)]
    unsafe fn destroy(self) {
        // SAFETY: the caller had the last reference, and the helper is the variable's own.
        unsafe {
            if let Some(helpers) = self.helpers() {
                (helpers.dispose)(self.0.as_ptr().cast());
            }
            let (address, size) = (self.0.addr().get(), self.raw().size as usize);
            heap::free_for(address, self.0.cast(), SizeClass::of(size, alignment_for(address, size)));
        }
    }
}
