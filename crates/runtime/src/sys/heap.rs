//! The heap for objects and for the runtime's own data: mimalloc, or `malloc` under a memory checker.
//!
//! While an observer watches, objects stay in mimalloc and it hears of each. Other memory then comes from `malloc`,
//! where a leak check can follow the pointers in it.

use super::observer::{self, Event, watch};
use super::size_class::SizeClass;
use super::{library, out_of_memory, purge, recycle, valgrind};
use libmimalloc_sys as mi;
use objarc_abi::WORD;
use objarc_abi::hint::{cold, likely, unlikely};
use std::alloc::{GlobalAlloc, Layout};
use std::ptr::NonNull;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// What `malloc` aligns to. Our build of mimalloc aligns only to a word, so that it has blocks of 24, 40 and 56 bytes.
pub const NATURAL_ALIGNMENT: usize = 16;

static USES_MALLOC: AtomicBool = AtomicBool::new(false);

/// Switches to `malloc` if a tool that watches it is present, so that the tool's reports stay true.
pub fn choose() {
    let is_sanitized = library::symbol(c"__sanitizer_get_allocated_size").is_some();
    USES_MALLOC.store(is_sanitized || valgrind::replaces_malloc(), Relaxed);
    if !is_sanitized {
        start_with_small_pages();
    }
}

/// mimalloc asks the kernel for huge pages, and zeroing the first few takes longer than a small program runs. So its
/// first arena does without, and is large enough that rounding up to a huge page then wastes little.
fn start_with_small_pages() {
    // SAFETY: these may be called at any time. Were the option off during mimalloc's own start-up, that would turn huge
    // pages off for the whole process.
    unsafe {
        mi::mi_process_init();
        // Give back any free 64 KB, and not only whole huge pages.
        mi::mi_option_set_default(mi::mi_option_arena_purge_min_size, 64);
        let allowed = mi::mi_option_get(mi::mi_option_allow_thp);
        mi::mi_option_set(mi::mi_option_allow_thp, 0);
        mi::mi_reserve_os_memory(128 << 20, true, false);
        mi::mi_option_set(mi::mi_option_allow_thp, allowed);
    }
}

/// Sends every request down its slow path, where the observer hears of it.
pub fn divert() {
    USES_MALLOC.store(true, Relaxed);
}

#[inline]
fn is_usual(alignment: usize) -> bool {
    alignment <= WORD && !USES_MALLOC.load(Relaxed)
}

#[inline]
pub fn allocate(size: usize, alignment: usize) -> Option<NonNull<u8>> {
    purge::note_allocated(size);
    if !is_usual(alignment) {
        return allocate_unusual(size, alignment);
    }
    // SAFETY: any size may be asked for.
    NonNull::new(unsafe { mi::mi_malloc(size) }.cast())
}

#[cold]
fn allocate_unusual(size: usize, alignment: usize) -> Option<NonNull<u8>> {
    // Only hash tables and the like ask for this alignment. They are held by a pointer to their middle, which valgrind
    // would call a possible leak.
    let is_for_malloc = USES_MALLOC.load(Relaxed) && !(alignment == NATURAL_ALIGNMENT && valgrind::is_present());
    // SAFETY: any size may be asked for, and alignments are powers of two.
    let block =
        unsafe { if is_for_malloc { libc::memalign(alignment, size) } else { mi::mi_malloc_aligned(size, alignment) } };
    NonNull::new(block.cast())
}

#[inline]
pub fn allocate_zeroed(size: usize, alignment: usize) -> Option<NonNull<u8>> {
    purge::note_allocated(size);
    if !is_usual(alignment) {
        // SAFETY: the block has that size.
        return allocate_unusual(size, alignment).inspect(|block| unsafe { block.write_bytes(0, size) });
    }
    // SAFETY: any size may be asked for.
    NonNull::new(unsafe { mi::mi_zalloc(size) }.cast())
}

/// A free block of the size that was asked for, with anything in it. It is freed as one from [`allocate_for`] is.
pub struct SmallBlock(NonNull<u8>, SizeClass);

impl SmallBlock {
    /// One that this thread has freed, if it has one.
    #[inline(always)]
    pub fn reused(size_class: SizeClass) -> Option<Self> {
        if unlikely(USES_MALLOC.load(Relaxed)) { None } else { Some(Self(recycle::take(size_class)?, size_class)) }
    }

    /// For when [`Self::reused`] has found none. `None` if the request needs all of [`allocate_for`].
    #[inline(always)]
    pub fn new(size_class: SizeClass) -> Option<Self> {
        if is_small(size_class) { Self::from_mimalloc(size_class) } else { None }
    }

    #[inline(always)]
    fn from_mimalloc(size_class: SizeClass) -> Option<Self> {
        recycle::earn_room(size_class);
        purge::note_allocated(size_class.bytes());
        // SAFETY: the size is a small one.
        Some(Self(NonNull::new(unsafe { mi::mi_wmalloc_small(size_class.bits()) }.cast())?, size_class))
    }

    #[inline(always)]
    pub fn uninitialized(self) -> NonNull<u8> {
        self.0
    }

    #[inline(always)]
    pub fn zeroed(self) -> NonNull<u8> {
        // SAFETY: the block is ours, and of that size.
        unsafe { self.1.zero(self.0) };
        self.0
    }
}

#[inline(always)]
fn is_small(size_class: SizeClass) -> bool {
    likely(size_class != SizeClass::NONE) && likely(!USES_MALLOC.load(Relaxed))
}

/// Zeroed memory for an object or a `__block` variable, which starts `offset` bytes in. A variable's `class` is zero.
#[inline(always)]
pub fn allocate_for(class: usize, offset: usize, size: usize, alignment: usize) -> Option<NonNull<u8>> {
    #[inline(never)]
    fn slowly(class: usize, offset: usize, size: usize, alignment: usize) -> Option<NonNull<u8>> {
        if !observer::watches(watch::MEMORY) {
            if USES_MALLOC.load(Relaxed) {
                return allocate_for_checker(offset, size, alignment);
            }
            return allocate_zeroed(size, alignment);
        }
        // The observer has room for one record in each `NATURAL_ALIGNMENT` bytes.
        let block = allocate_unscanned(size.max(NATURAL_ALIGNMENT), alignment.max(NATURAL_ALIGNMENT))?;
        observer::tell(Event::Made {
            address: block.as_ptr().expose_provenance() + offset,
            size: size - offset,
            class,
        });
        Some(block)
    }
    let size_class = SizeClass::of(size, alignment);
    if !is_small(size_class) {
        return slowly(class, offset, size, alignment);
    }
    SmallBlock::reused(size_class).or_else(|| SmallBlock::from_mimalloc(size_class)).map(SmallBlock::zeroed)
}

/// Frees `block`, which holds the object or `__block` variable at `address`.
///
/// # Safety
/// `block` must be from [`allocate_for`], and is not used again. `size_class` must be that of its size and alignment,
/// or none.
#[inline(always)]
pub unsafe fn free_for(address: usize, block: NonNull<u8>, size_class: SizeClass) {
    #[inline(never)]
    unsafe fn to_heap(address: usize, block: NonNull<u8>, size_class: SizeClass) {
        // SAFETY: the caller's promise, and an evicted block is mimalloc's and free.
        unsafe {
            if !is_small(size_class) {
                return slowly(address, block);
            }
            if let Some(evicted) = recycle::evict(size_class) {
                cold();
                purge::note_freed(size_class.bytes());
                mi::mi_free(evicted.as_ptr().cast());
            }
            purge::note_freed(size_class.bytes());
            mi::mi_free(block.as_ptr().cast());
        }
    }
    #[inline(never)]
    unsafe fn slowly(address: usize, block: NonNull<u8>) {
        if observer::watches(watch::MEMORY) {
            return observer::tell(Event::Freed { address, block });
        }
        if is_from_malloc(block) && address != block.addr().get() {
            valgrind::forget_inner_block(address);
        }
        // SAFETY: the caller's promise.
        unsafe { free(block) }
    }
    // SAFETY: the caller's promise.
    unsafe {
        if unlikely(USES_MALLOC.load(Relaxed)) || !recycle::give(size_class, block) {
            to_heap(address, block, size_class);
        }
    }
}

/// A zeroed block from `malloc`, which is held by a pointer `offset` bytes in.
#[cold]
fn allocate_for_checker(offset: usize, size: usize, alignment: usize) -> Option<NonNull<u8>> {
    // SAFETY: any size may be asked for, and the block then has that size.
    unsafe {
        let block = NonNull::new(libc::memalign(alignment, size).cast::<u8>())?;
        block.write_bytes(0, size);
        if offset != 0 {
            valgrind::note_inner_block(block.add(offset), size - offset, true);
        }
        Some(block)
    }
}

/// Memory in which `objarc leaks` does not look for pointers. It is zeroed if there is an observer.
pub fn allocate_unscanned(size: usize, alignment: usize) -> Option<NonNull<u8>> {
    if !observer::watches(watch::MEMORY) {
        return allocate(size, alignment);
    }
    // SAFETY: any size may be asked for, and alignments are powers of two.
    NonNull::new(unsafe { mi::mi_zalloc_aligned(size, alignment) }.cast())
}

/// Whether `address` is in a part of mimalloc's heap that is in use.
pub fn is_unscanned(address: usize) -> bool {
    // SAFETY: any address may be asked about.
    unsafe { mi::mi_any_heap_contains(std::ptr::without_provenance(address)) }
}

/// Zeroed memory for the runtime's own structures, which it cannot do without.
pub fn allocate_or_abort<T>(size: usize) -> NonNull<T> {
    allocate_zeroed(size, align_of::<T>()).unwrap_or_else(|| out_of_memory(size)).cast()
}

/// Whether `block` is from `malloc`. Blocks from before [`choose`] are always mimalloc's.
#[inline]
fn is_from_malloc(block: NonNull<u8>) -> bool {
    USES_MALLOC.load(Relaxed) && !is_unscanned(block.addr().get())
}

/// # Safety
/// `block` must be from this module, and is not used again.
#[inline]
pub unsafe fn free(block: NonNull<u8>) {
    // SAFETY: each allocator gets its own block.
    unsafe {
        if is_from_malloc(block) {
            return libc::free(block.as_ptr().cast());
        }
        let mut size = 0;
        mi::mi_ufree(block.as_ptr().cast(), &raw mut size);
        purge::note_freed(size);
    }
}

/// # Safety
/// `block` must be from this module, with this alignment. If the result is a block, the old one is not used again.
pub unsafe fn reallocate(block: NonNull<u8>, size: usize, alignment: usize) -> Option<NonNull<u8>> {
    // SAFETY: each allocator gets its own block, and a copy stays within both blocks.
    unsafe {
        if !is_from_malloc(block) {
            purge::note_allocated(size.saturating_sub(mi::mi_usable_size(block.as_ptr().cast())));
            return NonNull::new(mi::mi_realloc_aligned(block.as_ptr().cast(), size, alignment).cast());
        }
        let moved = allocate(size, alignment)?;
        moved.copy_from_nonoverlapping(block, size.min(libc::malloc_usable_size(block.as_ptr().cast())));
        free(block);
        Some(moved)
    }
}

struct Heap;

// SAFETY: the functions above give blocks of the size and alignment that they are asked for.
unsafe impl GlobalAlloc for Heap {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        allocate(layout.size(), layout.align()).map_or(std::ptr::null_mut(), NonNull::as_ptr)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
        // SAFETY: the block is from `alloc`.
        unsafe { free(NonNull::new_unchecked(block)) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the block is from `alloc`.
        unsafe { reallocate(NonNull::new_unchecked(block), size, layout.align()) }
            .map_or(std::ptr::null_mut(), NonNull::as_ptr)
    }
}

#[global_allocator]
static HEAP: Heap = Heap;
