//! Where an object's header word lives, and the memory around it.
//!
//! A packed word is the isa. A prefixed word lies before a plain isa, and its class bits are a seal: the size of the
//! prefix and of the block, and a value derived from the object's address. The seal tells our objects from those that a program made
//! on its stack or with its own allocator, which have no header word at all. An object constructed in place keeps a
//! prefixed word in its side table.

use super::{Object, side_table};
use crate::class::{Class, flag, table};
use crate::sys::recycle::SizeClass;
use crate::sys::{fatal, heap, warning};
use objarc_abi::header::{
    Bits, CLASS_MASK, HAS_ASSOCIATIONS, HAS_DESTRUCTOR, HAS_ODD_SIZE, HAS_SIDE_COUNT, Header, ONE, PACKED,
    WEAKLY_REFERENCED,
};
use objarc_abi::hint::{likely, usually};
use objarc_abi::object::{class_in, header_if};
use std::ptr::NonNull;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// In these bits of the seal is the logarithm of the prefix's size.
const PREFIX_BITS: usize = 31 << 3;
/// In these is the block's size in words, if it has a size class, and otherwise zero.
const SIZE_BITS: usize = 31 << 8;
const ADDRESS_BITS: usize = CLASS_MASK & !PREFIX_BITS & !SIZE_BITS;

/// Whether any object has had its header word in a side table, which a change of class must then pass on.
static HAS_GUESTS: AtomicBool = AtomicBool::new(false);

fn packed_word(class: Class, flags: usize) -> usize {
    class.address() | PACKED | if flags & flag::HAS_DESTRUCTOR == 0 { 0 } else { HAS_DESTRUCTOR }
}

impl Object {
    #[inline(always)]
    fn seal(self) -> usize {
        !self.address() & ADDRESS_BITS
    }

    #[inline(always)]
    fn is_sealed(self, word: Bits) -> bool {
        word.0 & ADDRESS_BITS == self.seal()
    }

    #[inline(always)]
    fn first_word<'a>(self) -> &'a Header {
        // SAFETY: an object starts with its isa.
        unsafe { self.0.cast().as_ref() }
    }

    #[inline(always)]
    fn word_before<'a>(self) -> &'a Header {
        // SAFETY: callers ask only of mortal objects with a plain isa, which follow a header word or else lie within a
        // stack or another allocator's heap.
        unsafe { self.0.cast::<Header>().sub(1).as_ref() }
    }

    /// Makes an object with a count of one, `prefix` bytes into `block`.
    ///
    /// # Safety
    /// `block` must be from [`heap::allocate_for`], with this size, and with `prefix` as its alignment.
    #[inline(always)]
    pub unsafe fn new_prefixed(block: NonNull<u8>, prefix: usize, size: usize, class: Class) -> Self {
        let size_bits = heap::size_class(size, prefix).map_or(0, |size_class| size_class.bytes() << 5);
        // SAFETY: the caller's promise.
        unsafe {
            let object = Self(block.add(prefix).cast());
            let word = object.seal() | size_bits | (prefix.trailing_zeros() as usize) << 3 | ONE;
            object.0.cast::<usize>().sub(1).write(word);
            object.0.cast().write(class.address());
            object
        }
    }

    /// Allocates a zeroed instance of a realized class that has these flags, without running its constructors.
    #[inline(always)]
    pub fn allocate(class: Class, flags: usize, extra: usize, alignment: usize) -> Option<Self> {
        // SAFETY: each block has room for what is made in it.
        unsafe {
            if flags & flag::PACKED_ISA != 0 {
                let size = usually(class.instance_size().checked_add(extra))?;
                let block = usually(heap::allocate_for::<true>(class.address(), 0, size, alignment))?;
                let odd = if extra == 0 && alignment == size_of::<usize>() { 0 } else { HAS_ODD_SIZE };
                block.cast().write(packed_word(class, flags) | odd | ONE);
                Some(Self(block.cast()))
            } else {
                let size = usually((class.instance_size() + alignment).checked_add(extra))?;
                let block = usually(heap::allocate_for::<true>(class.address(), alignment, size, alignment))?;
                Some(Self::new_prefixed(block, alignment, size, class))
            }
        }
    }

    /// Makes an object in the caller's memory, without running its constructors.
    ///
    /// # Safety
    /// `block` must be zeroed memory for an instance of the realized `class`.
    pub unsafe fn new_guest(block: NonNull<u8>, class: Class) -> Self {
        let object = Self(block.cast());
        let is_packed = class.has(flag::PACKED_ISA);
        if !is_packed {
            HAS_GUESTS.store(true, Relaxed);
            class.mark(&mut table::lock(), flag::HAS_GUESTS);
        }
        // SAFETY: the caller's promise. The flag sends deallocation to the side table, which knows whose memory this is.
        unsafe {
            block.cast().write(if is_packed {
                packed_word(class, class.flags()) | ONE | HAS_ASSOCIATIONS
            } else {
                class.address()
            })
        };
        side_table::with(object, |table| {
            table.extras(object).guest_word = Some(Box::new(Header::new(Bits(ONE | HAS_ASSOCIATIONS))));
        });
        object
    }

    /// The header word and its value, if the object is in memory and its class has one of `class_flags`, each of which
    /// must imply [`flag::HEADER_AT_HOME`].
    #[inline(always)]
    pub fn header_if<'a>(self, class_flags: usize) -> Option<(&'a Header, Bits)> {
        debug_assert!(!self.is_tagged());
        // SAFETY: the object is live, and the flags say where its word is.
        unsafe { header_if(self.0, class_flags) }
    }

    /// The header word, wherever it is. Immortal objects, and those that the runtime did not make, have none.
    #[inline]
    pub fn header<'a>(self) -> Option<&'a Header> {
        if self.is_tagged() {
            return None;
        }
        let flags = self.class().flags();
        if flags & (flag::IMMORTAL | flag::META) != 0 {
            None
        } else if self.isa().has(PACKED) {
            Some(self.first_word())
        } else if flags & flag::HAS_GUESTS != 0
            && let Some(word) = self.guest_word()
        {
            // SAFETY: the word is boxed, and freed only with the object.
            Some(unsafe { word.as_ref() })
        } else {
            Some(self.word_before()).filter(|word| self.is_sealed(word.load()))
        }
    }

    #[cold]
    fn guest_word(self) -> Option<NonNull<Header>> {
        side_table::with(self, |table| table.existing_extras(self)?.guest_word.as_deref().map(NonNull::from))
    }

    pub fn is_immortal(self) -> bool {
        self.is_tagged() || self.class().has(flag::IMMORTAL | flag::META)
    }

    /// The header word of an object that is not tagged, if it is at home and announces nothing in the side table.
    #[inline(always)]
    pub fn self_contained_word(self) -> Option<Bits> {
        const IN_SIDE_TABLE: usize = HAS_ASSOCIATIONS | WEAKLY_REFERENCED | HAS_SIDE_COUNT;
        usually(self.header_if(flag::HEADER_AT_HOME).map(|(_, word)| word).filter(|word| !word.has(IN_SIDE_TABLE)))
    }

    /// The class of an object that is not tagged, if it has ivars to destroy.
    #[inline(always)]
    pub fn class_to_destroy(self) -> Option<Class> {
        let isa = self.isa();
        // SAFETY: the isa names a class.
        let class = Class(unsafe { &*class_in(isa) });
        (isa.has(HAS_DESTRUCTOR) || class.has(flag::HAS_DESTRUCTOR)).then_some(class)
    }

    /// # Safety
    /// The object must be from [`Self::allocate`] or [`Self::new_prefixed`], and is not used again.
    #[inline(never)]
    pub unsafe fn free(self) {
        // SAFETY: the caller's promise.
        unsafe {
            self.free_with(Some(self.isa()).filter(|isa| isa.has(PACKED)).unwrap_or_else(|| self.word_before().load()))
        }
    }

    /// Like [`Self::free`], given the header word.
    #[inline(always)]
    pub unsafe fn free_with(self, word: Bits) {
        // SAFETY: the caller's promise. A packed word names a class, and a seal says where the block starts.
        unsafe {
            let (prefix, size) = if word.has(PACKED) {
                (0, if word.has(HAS_ODD_SIZE) { 0 } else { Class(&*class_in(word)).instance_size() })
            } else if likely(self.is_sealed(word)) {
                (1 << ((word.0 & PREFIX_BITS) >> 3), (word.0 & SIZE_BITS) >> 5)
            } else {
                self.is_not_ours()
            };
            heap::free_for(self.address(), self.0.cast::<u8>().sub(prefix), SizeClass::of(size));
        }
    }

    #[cold]
    #[inline(never)]
    fn is_not_ours(self) -> ! {
        fatal!("cannot free {:p}: it was freed already, or was not made by class_createInstance", self.0)
    }

    /// Changes the object's class, keeping its count, and returns the old class's address. The new class decides where
    /// the header word is, because the old first word may be garbage that is about to become an object on the stack.
    #[inline]
    pub fn set_class(self, class: Class) -> Option<usize> {
        let old = self.isa();
        if old.has(PACKED) || class.realized().has(flag::PACKED_ISA) || HAS_GUESTS.load(Relaxed) {
            return self.set_class_carefully(class.realized(), old);
        }
        // SAFETY: the first word is the object's, and a plain isa holds nothing else.
        unsafe { self.0.cast::<std::sync::atomic::AtomicUsize>().as_ref() }
            .store(class.address(), std::sync::atomic::Ordering::Release);
        Some(old.0)
    }

    fn set_class_carefully(self, class: Class, old: Bits) -> Option<usize> {
        let old_class =
            table::lock().class_at(old.0 & CLASS_MASK).filter(|_| old.has(PACKED) || old.0 & !CLASS_MASK == 0);
        let is_immortal = |class: Class| class.has(flag::IMMORTAL | flag::HEAP_BLOCK);
        let packs = class.has(flag::PACKED_ISA) && !is_immortal(class) && !old_class.is_some_and(is_immortal);
        match old_class {
            Some(old_class) if old.has(PACKED) != packs => {
                warning!(
                    "cannot change the class of {:p} from {old_class} to {class}: only one of them has a packed isa",
                    self.0
                );
                return None;
            }
            Some(old_class) if packs => {
                if old_class.instance_size() != class.instance_size() {
                    self.first_word().set(HAS_ODD_SIZE);
                }
                self.first_word().replace(CLASS_MASK | HAS_DESTRUCTOR, packed_word(class, class.flags()))
            }
            None if packs => self.first_word().replace(!0, packed_word(class, class.flags()) | HAS_ODD_SIZE | ONE),
            _ => {
                if old_class.is_some_and(|old_class| old_class.has(flag::HAS_GUESTS)) {
                    class.mark(&mut table::lock(), flag::HAS_GUESTS);
                }
                self.first_word().replace(!0, class.address());
            }
        }
        Some(old_class.map_or(0, Class::address))
    }
}
