//! Blocks and `__block` variables.
//!
//! A heap block is an ordinary object with a prefixed header word, whose `-dealloc` runs its dispose helper. Stack and
//! global blocks are immortal.

use crate::class::root::OBJECT;
use crate::class::{Class, flag};
use crate::lifetime::{self, count, instance};
use crate::object::Object;
use crate::sys::heap::{self, NATURAL_ALIGNMENT};
use crate::sys::lock::Backoff;
use crate::sys::recycle::SizeClass;
use objarc_abi::block::{Helpers, RawBlock, RawByref, field, flags};
use objarc_abi::class::RawClass;
use objarc_abi::hint::{likely, unlikely, usually};
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::ptr::{self, NonNull};
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicPtr, AtomicUsize};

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

fn raw<'a>(block: Object) -> &'a RawBlock {
    // SAFETY: callers pass only blocks.
    unsafe { &*block.field(0) }
}

#[inline(never)]
fn allocate(class: usize, offset: usize, size: usize, alignment: usize) -> Option<NonNull<u8>> {
    heap::allocate_for(class, offset, size, alignment)
}

/// Nothing smaller can hold a capture that needs more than the usual alignment.
const WIDE_SIZE: usize = 4 * NATURAL_ALIGNMENT;

/// The alignment for the heap copy of something at `address` on the stack. Nothing records what its captures need, but
/// the original has it, and one that needs `n` bytes lies at least `n` bytes in and is `n` long.
#[inline(always)]
fn alignment_for(address: usize, size: usize) -> usize {
    if likely(size < WIDE_SIZE) {
        return NATURAL_ALIGNMENT;
    }
    (1 << address.trailing_zeros().min(size.ilog2() - 1)).clamp(NATURAL_ALIGNMENT, 64)
}

pub fn is_block(object: Object) -> bool {
    !object.is_tagged() && CLASSES.iter().any(|&class| Class(class) == object.class().visible())
}

/// Moves a stack block to the heap, and retains any other. `None` if memory has run out.
#[inline(always)]
pub fn copy(block: Object) -> Option<Object> {
    let is_on_stack = !block.is_tagged()
        && ptr::eq(raw(block).isa, &_NSConcreteStackBlock)
        && raw(block).flags & flags::IS_GLOBAL == 0;
    if is_on_stack { copy_to_heap(block) } else { Some(count::retain_block(block)) }
}

/// Copies all of a block that follows its flags. The source was written a moment ago, a word at a time, and the wider
/// loads of `memcpy` would wait for those stores to drain.
#[inline(always)]
unsafe fn copy_captures(to: *mut u8, from: *const u8, size: usize) {
    const WORD: usize = size_of::<usize>();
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
fn copy_to_heap(block: Object) -> Option<Object> {
    #[inline(never)]
    fn to_new_memory(block: Object, size: usize) -> Option<Object> {
        let alignment = alignment_for(block.address(), size);
        let memory = allocate(Class(&_NSConcreteMallocBlock).address(), alignment, alignment + size, alignment)?;
        // SAFETY: the memory is as asked for.
        Some(unsafe { copy_into(memory, block, size, alignment) })
    }
    // SAFETY: a block has a descriptor.
    let size = unsafe { (*raw(block).descriptor).size };
    if likely(size < WIDE_SIZE)
        && let Some(memory) = usually(heap::reuse(SizeClass::of(NATURAL_ALIGNMENT + size, NATURAL_ALIGNMENT)))
    {
        // SAFETY: as above.
        return Some(unsafe { copy_into(memory, block, size, NATURAL_ALIGNMENT) });
    }
    to_new_memory(block, size)
}

/// # Safety
/// `memory` must be free, with this alignment, and room for that much and then the block's `size`.
#[inline(always)]
unsafe fn copy_into(memory: NonNull<u8>, block: Object, size: usize, alignment: usize) -> Object {
    struct Free(Object);
    impl Drop for Free {
        fn drop(&mut self) {
            // SAFETY: a capture's copy constructor has thrown, so nobody will get the block.
            unsafe { self.0.free() }
        }
    }

    let source = raw(block);
    // SAFETY: the caller's promise, and the helpers are the block's own.
    unsafe {
        let (class, size_class) = (Class(&_NSConcreteMallocBlock), SizeClass::of(alignment + size, alignment));
        copy_captures(memory.add(alignment).as_ptr(), block.field(0), size);
        let copy = Free(Object::new_prefixed(memory, alignment, size_class, class));
        let fields = &mut *copy.0.field::<RawBlock>(0);
        (fields.flags, fields.reserved) = (source.flags | flags::ON_HEAP, 0);
        if let Some(helpers) = source.helpers() {
            (helpers.copy)(copy.0.field(0), block.field(0));
        }
        std::mem::ManuallyDrop::new(copy).0
    }
}

/// The `-dealloc` of a heap block.
pub extern "C-unwind" fn dealloc(block: Object) {
    // SAFETY: the last release has happened, and the helper is the block's own.
    unsafe {
        if let Some(helpers) = raw(block).helpers() {
            (helpers.dispose)(block.field(0));
        }
        instance::free::<false>(block);
    }
}

/// Set in a `__block` variable on the stack by the thread that moves it.
const IS_MOVING: u32 = 1;

/// A `__block` variable, on the stack or on the heap.
#[derive(Clone, Copy)]
struct Byref(NonNull<RawByref>);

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
    fn try_share(self) -> Option<Self> {
        let current = self.current();
        current.has(flags::ON_HEAP).then(|| {
            current.count().fetch_add(1, Relaxed);
            current
        })
    }

    fn share(self) -> Self {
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
        let memory = allocate(0, 0, size as usize, alignment).unwrap_or_else(|| heap::out_of_memory(size as usize));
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
    fn release(self) {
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

/// A helper has no way to fail, and must not leave a capture nil.
#[cold]
fn cannot_copy(block: Object) -> ! {
    // SAFETY: a block has a descriptor.
    heap::out_of_memory(unsafe { (*raw(block).descriptor).size })
}

/// Stores a helper's own reference to a captured `value` of this `kind`.
///
/// # Safety
/// `value` must be what `kind` says.
#[inline(always)]
pub unsafe fn copy_field(place: &mut MaybeUninit<*mut c_void>, value: NonNull<c_void>, kind: i32) {
    #[inline(never)]
    unsafe fn with_calls(place: &mut MaybeUninit<*mut c_void>, value: NonNull<c_void>, kind: i32) {
        // SAFETY: the caller's promise.
        let object = || unsafe { object_at(value) };
        place.write(match kind {
            field::OBJECT => lifetime::retain(object()).as_ptr().cast(),
            field::BLOCK => copy(object()).unwrap_or_else(|| cannot_copy(object())).as_ptr().cast(),
            _ if is_byref(kind) => Byref(value.cast()).share().0.as_ptr().cast(),
            _ => value.as_ptr(),
        });
    }
    // SAFETY: the caller's promise.
    unsafe {
        if kind == field::OBJECT && likely(count::retain_without_calls(object_at(value))) {
            place.write(value.as_ptr());
        } else if is_byref(kind)
            && let Some(copy) = Byref(value.cast()).try_share()
        {
            place.write(copy.0.as_ptr().cast());
        } else {
            with_calls(place, value, kind);
        }
    }
}

fn is_byref(kind: i32) -> bool {
    kind & !field::WEAK == field::BYREF
}

/// # Safety
/// `value` must be an object.
#[inline(always)]
unsafe fn object_at(value: NonNull<c_void>) -> Object {
    // SAFETY: the caller's promise, and it is not nil.
    unsafe { Object::from_ptr(value.as_ptr().cast()).unwrap_unchecked() }
}

/// # Safety
/// `value` must be what `kind` says, and the caller gives up its reference.
#[inline(always)]
pub unsafe fn dispose_field(value: NonNull<c_void>, kind: i32) {
    match kind {
        // SAFETY: the caller's promise.
        field::OBJECT | field::BLOCK => lifetime::release(unsafe { object_at(value) }),
        _ if is_byref(kind) => Byref(value.cast()).release(),
        _ => {}
    }
}
