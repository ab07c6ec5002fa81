//! Where an object's header word lives.
//!
//! A packed word is the isa. A prefixed word lies before a plain isa, and its class bits are a seal: the size of the
//! prefix and of the block, and a value derived from the object's address. The seal tells our objects from those that
//! a program made on its stack or with its own allocator, which have no header word at all. An object constructed in
//! place keeps a prefixed word in its side table.

use super::{Object, side_table};
use crate::class::{Class, flag, table};
use crate::sys::{valgrind, warning};
use objarc_abi::header::{Bits, CLASS_MASK, HAS_ASSOCIATIONS, HAS_DESTRUCTOR, HAS_ODD_SIZE, Header, ONE, PACKED};
use objarc_abi::object::header_if;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Whether the fast paths run straight through for a packed isa, and take a jump for a plain one.
pub const FAVOURS_PACKED: bool = cfg!(feature = "bundled");

/// The logarithm of the prefix's size starts at this bit of the seal, and the block's size class at the next.
pub(super) const PREFIX_SHIFT: u32 = 3;
pub(super) const SIZE_SHIFT: u32 = 8;
const ADDRESS_BITS: usize = CLASS_MASK & !0 << 13;

/// Whether any object has had its header word in a side table, which a change of class must then pass on.
static HAS_GUESTS: AtomicBool = AtomicBool::new(false);

/// These have a plain isa whatever their root class.
const NEVER_PACKED: usize = flag::IMMORTAL | flag::HEAP_BLOCK;

/// Whether the instances of `class` have a packed isa.
pub fn packs_isa(class: Class) -> bool {
    class.has(flag::PACKED_ISA) && !class.has(NEVER_PACKED)
}

#[inline(always)]
pub(super) fn packed_word(class: Class, flags: usize) -> usize {
    class.address() | PACKED | if flags & flag::HAS_DESTRUCTOR == 0 { 0 } else { HAS_DESTRUCTOR }
}

impl Object {
    #[inline(always)]
    pub(super) fn seal(self) -> usize {
        !self.address() & ADDRESS_BITS
    }

    #[inline(always)]
    pub fn is_sealed(self, word: Bits) -> bool {
        word.0 & ADDRESS_BITS == self.seal()
    }

    #[inline(always)]
    fn first_word<'a>(self) -> &'a Header {
        // SAFETY: an object starts with its isa.
        unsafe { self.0.cast().as_ref() }
    }

    #[inline(always)]
    pub(super) fn word_before<'a>(self) -> &'a Header {
        // SAFETY: callers ask only of mortal objects with a plain isa, which follow a header word or else lie within a
        // stack or another allocator's heap.
        unsafe { self.0.cast::<Header>().sub(1).as_ref() }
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
        self.header_favouring::<FAVOURS_PACKED>(class_flags)
    }

    /// [`Self::header_if`], for a caller that knows which home to expect.
    #[inline(always)]
    pub fn header_favouring<'a, const IS_PACKED: bool>(self, class_flags: usize) -> Option<(&'a Header, Bits)> {
        debug_assert!(!self.is_tagged());
        // SAFETY: the object is live, and the flags say where its word is.
        unsafe { header_if::<IS_PACKED>(self.0, class_flags) }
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
        } else if flags & flag::OWN_COUNT != 0 && valgrind::forbids_reading(self.address() - size_of::<Header>()) {
            // A class that counts for itself may have its own allocator too.
            None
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
        let packs = packs_isa(class) && !old_class.is_some_and(|old_class| old_class.has(NEVER_PACKED));
        match old_class {
            Some(old_class) if old.has(PACKED) != packs => {
                warning!(
                    "cannot change the class of {:p} from {old_class} to {class}: only one of them has a packed isa",
                    self.0
                );
                return None;
            }
            Some(old_class) if packs => {
                if Class::size_class(old_class.flags()) != Class::size_class(class.flags()) {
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
