//! Getting an object's memory from the heap, with its first header word, and giving it back.

use super::Object;
use super::home::{FAVOURS_PACKED, PREFIX_SHIFT, SIZE_SHIFT, packed_word};
use crate::class::{Class, flag};
use crate::sys::heap::SmallBlock;
use crate::sys::size_class::SizeClass;
use crate::sys::{fatal, heap};
use objarc_abi::WORD;
use objarc_abi::header::{Bits, HAS_ASSOCIATIONS, HAS_ODD_SIZE, HAS_SIDE_COUNT, ONE, PACKED, WEAKLY_REFERENCED};
use objarc_abi::hint::{likely, mostly, unlikely};
use objarc_abi::object::class_in;
use std::ptr::NonNull;

const IN_SIDE_TABLE: usize = HAS_ASSOCIATIONS | WEAKLY_REFERENCED | HAS_SIDE_COUNT;

impl Object {
    /// Makes an object with a count of one, `prefix` bytes into `block`.
    ///
    /// # Safety
    /// `block` must be from [`heap::allocate_for`], with this size class, and with `prefix` as its alignment.
    #[inline(always)]
    pub unsafe fn new_prefixed(block: NonNull<u8>, prefix: usize, size_class: SizeClass, class: Class) -> Self {
        let layout = size_class.bits() << SIZE_SHIFT | (prefix.trailing_zeros() as usize) << PREFIX_SHIFT;
        // SAFETY: the caller's promise.
        unsafe {
            let object = Self(block.add(prefix).cast());
            object.0.cast::<usize>().sub(1).write(object.seal() | layout | ONE);
            object.0.cast().write(class.address());
            object
        }
    }

    /// # Safety
    /// `block` must be from [`heap::allocate_for`], with room for the class that `word` names.
    #[inline(always)]
    unsafe fn new_packed(block: NonNull<u8>, word: usize) -> Self {
        // SAFETY: the caller's promise.
        unsafe { block.cast().write(word | ONE) };
        Self(block.cast())
    }

    /// Like [`Self::allocate`] with no extra bytes, if `find` has a block for the class's size. Only a class whose
    /// instances are plain has a size class.
    #[inline(always)]
    pub fn in_small_block(class: Class, find: impl Fn(SizeClass) -> Option<SmallBlock>) -> Option<Self> {
        let flags = class.flags();
        let size_class = Class::size_class(flags);
        let block = find(size_class)?.zeroed();
        // SAFETY: the block is free, and its size class is that of an instance with its header word.
        unsafe {
            Some(match mostly::<FAVOURS_PACKED>(flags & flag::PACKED_ISA != 0) {
                true => Self::new_packed(block, packed_word(class, flags)),
                false => Self::new_prefixed(block, WORD, size_class, class),
            })
        }
    }

    /// Allocates a zeroed instance of a realized class that has these flags, without running its constructors.
    #[inline(always)]
    pub fn allocate(class: Class, flags: usize, extra: usize, alignment: usize) -> Option<Self> {
        let prefix = if flags & flag::PACKED_ISA == 0 { alignment } else { 0 };
        let size = (prefix + class.instance_size()).checked_add(extra)?;
        let block = heap::allocate_for(class.address(), prefix, size, alignment)?;
        let size_class = SizeClass::of(size, alignment);
        // SAFETY: the block has room for what is made in it.
        Some(unsafe {
            match prefix {
                0 if size_class == Class::size_class(flags) => Self::new_packed(block, packed_word(class, flags)),
                0 => Self::new_packed(block, packed_word(class, flags) | HAS_ODD_SIZE),
                _ => Self::new_prefixed(block, prefix, size_class, class),
            }
        })
    }

    /// Frees the object and returns true, unless its side table may have something to give up first.
    ///
    /// # Safety
    /// The object must be from this module, and is not used again if this returns true.
    #[inline(always)]
    pub unsafe fn try_free<const FAVOURS_PACKED: bool>(self) -> bool {
        let isa = self.isa();
        // SAFETY: a live object's isa names a class.
        let flags = Class(unsafe { &*class_in(isa) }).flags();
        // SAFETY: the caller's promise; the flag says that a word precedes a plain isa.
        unsafe {
            if mostly::<FAVOURS_PACKED>(isa.has(PACKED)) {
                if unlikely(isa.has(IN_SIDE_TABLE)) {
                    return false;
                }
                self.free_packed(isa, flags);
            } else {
                if unlikely(flags & flag::HEADER_AT_HOME == 0) {
                    return false;
                }
                let word = self.word_before().load();
                if unlikely(word.has(IN_SIDE_TABLE)) {
                    return false;
                }
                self.free_prefixed(word);
            }
        }
        true
    }

    /// # Safety
    /// The object must be from this module, and is not used again.
    #[inline(never)]
    pub unsafe fn free(self) {
        // SAFETY: the caller's promise.
        unsafe {
            if self.isa().has(PACKED) {
                self.free_packed(self.isa(), self.class_in_memory().flags())
            } else {
                self.free_prefixed(self.word_before().load())
            }
        }
    }

    #[inline(always)]
    unsafe fn free_packed(self, isa: Bits, flags: usize) {
        let size_class = if isa.has(HAS_ODD_SIZE) { SizeClass::NONE } else { Class::size_class(flags) };
        // SAFETY: the object starts its block, which is of its class's size unless the flag says otherwise.
        unsafe { heap::free_for(self.address(), self.0.cast(), size_class) }
    }

    #[inline(always)]
    unsafe fn free_prefixed(self, word: Bits) {
        if !likely(self.is_sealed(word)) {
            self.is_not_ours();
        }
        let prefix = 1 << (word.0 >> PREFIX_SHIFT & 31);
        // SAFETY: the seal describes the block.
        unsafe {
            heap::free_for(self.address(), self.0.cast::<u8>().sub(prefix), SizeClass::from_bits(word.0 >> SIZE_SHIFT))
        }
    }

    #[cold]
    #[inline(never)]
    fn is_not_ours(self) -> ! {
        fatal!("cannot free {:p}: it was freed already, or was not made by class_createInstance", self.0)
    }
}
