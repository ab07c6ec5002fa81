//! Blocks: their classes, and moving one to the heap.
//!
//! A heap block is an ordinary object with a prefixed header word, whose `-dealloc` runs its dispose helper. Stack and
//! global blocks are immortal.

mod byref;
pub mod capture;
mod placement;

use crate::class::root::OBJECT;
use crate::class::{Class, flag};
use crate::lifetime::{count, instance};
use crate::object::Object;
use crate::sys::heap::{NATURAL_ALIGNMENT, SmallBlock};
use crate::sys::size_class::SizeClass;
use objarc_abi::WORD;
use objarc_abi::block::{RawBlock, flags};
use objarc_abi::class::RawClass;
use objarc_abi::hint::{likely, unlikely, usually};
use placement::{WIDE_SIZE, alignment_for, allocate};
use std::mem::MaybeUninit;
use std::ptr::{self, NonNull};

macro_rules! block_classes {
    ($($name:ident = $text:literal: $superclass:ident, $kind:expr;)*) => {
        $(
            #[allow(non_upper_case_globals, reason = "the names are the ABI's")]
            #[unsafe(no_mangle)]
            pub static $name: RawClass = {
                static META: RawClass = RawClass::new($text.as_ptr(), ptr::null(), ptr::null(), flag::META);
                RawClass::new($text.as_ptr(), &raw const META, &raw const $superclass, $kind)
            };
        )*
        pub static CLASSES: &[&RawClass] = &[$(&$name),*];
    };
}

block_classes! {
    _NSBlock = c"_NSBlock": OBJECT, flag::IMMORTAL;
    _NSConcreteStackBlock = c"_NSConcreteStackBlock": _NSBlock, flag::IMMORTAL;
    _NSConcreteGlobalBlock = c"_NSConcreteGlobalBlock": _NSBlock, flag::IMMORTAL;
    _NSConcreteMallocBlock = c"_NSConcreteMallocBlock": _NSBlock, flag::HEAP_BLOCK;
}

/// An object that is known to be a block.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Block(Object);

impl Block {
    /// `None` for anything but a block that has yet to be copied.
    #[inline(always)]
    fn on_stack(object: Object) -> Option<Self> {
        let is_stack_block = !object.is_tagged() && ptr::eq(object.class_in_memory().0, &_NSConcreteStackBlock);
        is_stack_block.then_some(Self(object)).filter(|block| block.raw().flags & flags::IS_GLOBAL == 0)
    }

    #[inline(always)]
    fn raw<'a>(self) -> &'a RawBlock {
        // SAFETY: the type's invariant.
        unsafe { &*self.0.field(0) }
    }

    #[inline(always)]
    fn size(self) -> usize {
        // SAFETY: a block has a descriptor.
        unsafe { (*self.raw().descriptor).size }
    }
}

pub fn is_block(object: Object) -> bool {
    !object.is_tagged() && CLASSES.iter().any(|&class| Class(class) == object.class().visible())
}

/// Moves a stack block to the heap, and retains any other. `None` if memory has run out.
#[inline(always)]
pub fn copy(block: Object) -> Option<Object> {
    Block::on_stack(block).map_or_else(|| Some(count::retain_block(block)), copy_to_heap)
}

/// Copies all of a block that follows its flags. The source was written a moment ago, a word at a time, and the wider
/// loads of `memcpy` would wait for those stores to drain.
#[inline(always)]
unsafe fn copy_captures(to: *mut u8, from: *const u8, size: usize) {
    // SAFETY: both blocks have that size, which covers the fixed fields. Volatile keeps each load as it is.
    unsafe {
        let copy_word = |at| {
            to.add(at).cast::<MaybeUninit<usize>>().write(from.add(at).cast::<MaybeUninit<usize>>().read_volatile())
        };
        let last = size / WORD - 1;
        // Most blocks have at most three captures, and a repeated copy costs less than a loop.
        [2, 3, last.min(4), last.min(5), last].into_iter().for_each(|index| copy_word(index * WORD));
        if unlikely(last > 6) {
            (6..last).for_each(|index| copy_word(index * WORD));
        }
        if unlikely(!size.is_multiple_of(WORD)) {
            to.add(size - WORD).copy_from_nonoverlapping(from.add(size - WORD), WORD);
        }
    }
}

#[inline(never)]
fn copy_to_heap(block: Block) -> Option<Object> {
    #[inline(never)]
    fn to_new_memory(block: Block, size: usize) -> Option<Object> {
        let alignment = alignment_for(block.0.address(), size);
        let memory = allocate(Class(&_NSConcreteMallocBlock).address(), alignment, alignment + size, alignment)?;
        // SAFETY: the memory is as asked for.
        Some(unsafe { copy_into(memory, block, size, alignment) })
    }
    let size = block.size();
    if likely(size < WIDE_SIZE)
        && let Some(memory) = usually(SmallBlock::reused(SizeClass::of(NATURAL_ALIGNMENT + size, NATURAL_ALIGNMENT)))
    {
        // SAFETY: the size class is for this size and alignment.
        return Some(unsafe { copy_into(memory.uninitialized(), block, size, NATURAL_ALIGNMENT) });
    }
    to_new_memory(block, size)
}

/// # Safety
/// `memory` must be free, with this alignment, and room for that much and then the block's `size`.
#[inline(always)]
unsafe fn copy_into(memory: NonNull<u8>, block: Block, size: usize, alignment: usize) -> Object {
    struct Free(Object);
    impl Drop for Free {
        fn drop(&mut self) {
            // SAFETY: a capture's copy constructor has thrown, so nobody will get the block.
            unsafe { self.0.free() }
        }
    }

    let source = block.raw();
    // SAFETY: the caller's promise, and the helpers are the block's own.
    unsafe {
        let (class, size_class) = (Class(&_NSConcreteMallocBlock), SizeClass::of(alignment + size, alignment));
        copy_captures(memory.add(alignment).as_ptr(), block.0.field(0), size);
        let copy = Free(Object::new_prefixed(memory, alignment, size_class, class));
        let fields = &mut *copy.0.field::<RawBlock>(0);
        (fields.flags, fields.reserved) = (source.flags | flags::ON_HEAP, 0);
        if let Some(helpers) = source.helpers() {
            (helpers.copy)(copy.0.field(0), block.0.field(0));
        }
        std::mem::ManuallyDrop::new(copy).0
    }
}

/// The `-dealloc` of a heap block.
pub extern "C-unwind" fn dealloc(block: Block) {
    // SAFETY: the last release has happened, and the helper is the block's own.
    unsafe {
        if let Some(helpers) = block.raw().helpers() {
            (helpers.dispose)(block.0.field(0));
        }
        instance::free::<false>(block.0);
    }
}
