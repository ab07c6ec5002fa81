//! Method implementations that call a block.
//!
//! A chunk is a granule of data followed by a granule of code. Every entry of the code is the same: it loads its
//! block from exactly one granule before itself. So the code is written once, before it is executable, and handing
//! out an entry only stores a pointer. Chunks are never unmapped, and their entries are reused.

#[cfg_attr(target_arch = "x86_64", path = "x86_64.rs")]
#[cfg_attr(target_arch = "aarch64", path = "aarch64.rs")]
mod entry;

use crate::sys::fatal;
use crate::sys::lock::{Lock, Rank, RawLock};
use crate::sys::pages::{GRANULE, Pages};
use objarc_abi::block::{RawBlock, flags};
use objarc_abi::member::Imp;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::ptr::{NonNull, null_mut, with_exposed_provenance};
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Relaxed, Release};

const ENTRY_SIZE: usize = 32;

unsafe extern "C" {
    safe static objarc_trampoline: [u8; ENTRY_SIZE];
}

/// Chunks and entries go by the address of their code.
struct Entries {
    chunks: BTreeSet<usize>,
    free: Vec<usize>,
    /// Each entry's block again, where a leak checker looks for pointers.
    blocks: BTreeMap<usize, usize>,
}

static ENTRIES: Lock<Entries, { Rank::Trampolines as u8 }> =
    Lock::new(Entries { chunks: BTreeSet::new(), free: Vec::new(), blocks: BTreeMap::new() });

pub fn raw_lock() -> &'static RawLock {
    ENTRIES.raw()
}

impl Entries {
    /// Where the entry that holds `address` keeps its block, if it is an entry.
    fn block_of(&self, address: usize) -> Option<&'static AtomicPtr<RawBlock>> {
        self.chunks.range(..=address).next_back().filter(|&&code| address - code < GRANULE)?;
        // SAFETY: the chunk's data is never unmapped.
        Some(unsafe { &*with_exposed_provenance(address - address % ENTRY_SIZE - GRANULE) })
    }

    fn take(&mut self) -> usize {
        self.free.pop().unwrap_or_else(|| {
            let code = map_chunk();
            self.chunks.insert(code);
            self.free.extend((code + ENTRY_SIZE..code + GRANULE).step_by(ENTRY_SIZE).rev());
            code
        })
    }
}

/// An implementation that calls `block`, which must stay alive until it is [removed](remove).
pub fn create(block: &RawBlock) -> Imp {
    let mut entries = ENTRIES.lock();
    let entry = entries.take();
    entries.block_of(entry).inspect(|place| place.store(std::ptr::from_ref(block).cast_mut(), Release));
    entries.blocks.insert(entry, std::ptr::from_ref(block).addr());
    let offset = if block.flags & flags::RETURNS_IN_MEMORY == 0 { 0 } else { entry::MEMORY_RESULT_OFFSET };
    // SAFETY: this is the address of code.
    unsafe { std::mem::transmute::<*const u8, Imp>(with_exposed_provenance(entry + offset)) }
}

/// The block that the code at `address` calls, if that is a trampoline.
pub fn block(address: usize) -> Option<NonNull<RawBlock>> {
    NonNull::new(ENTRIES.lock().block_of(address)?.load(Relaxed))
}

/// Frees the trampoline at `address`, and returns its block.
pub fn remove(address: usize) -> Option<NonNull<RawBlock>> {
    let mut entries = ENTRIES.lock();
    let block = NonNull::new(entries.block_of(address)?.swap(null_mut(), Relaxed))?;
    let entry = address - address % ENTRY_SIZE;
    entries.blocks.remove(&entry);
    entries.free.push(entry);
    Some(block)
}

/// Returns the address of a new chunk's code.
fn map_chunk() -> usize {
    let chunk = std::mem::ManuallyDrop::new(Pages::map(2 * GRANULE));
    let start = chunk.start().as_ptr().wrapping_add(GRANULE);
    let code = objarc_trampoline.repeat(GRANULE / ENTRY_SIZE);
    // SAFETY: the second granule is ours, and unused.
    if let Err(error) = unsafe { protect_copy(start, &code).or_else(|_| map_from_file(start, &code)) } {
        fatal!("imp_implementationWithBlock cannot get executable memory: {error}");
    }
    start.expose_provenance()
}

/// # Safety
/// `start` must be unused pages, as long as `code`.
unsafe fn protect_copy(start: *mut u8, code: &[u8]) -> io::Result<()> {
    // SAFETY: the caller's promise. The kernel brings the instruction cache up to date as the pages become executable.
    unsafe {
        start.copy_from_nonoverlapping(code.as_ptr(), code.len());
        succeeded(libc::mprotect(start.cast(), code.len(), libc::PROT_READ | libc::PROT_EXEC) == 0)
    }
}

/// For a process that may not execute memory that was ever writable, as under systemd's `MemoryDenyWriteExecute`.
///
/// # Safety
/// As for [`protect_copy`].
unsafe fn map_from_file(start: *mut u8, code: &[u8]) -> io::Result<()> {
    // SAFETY: the descriptor is new and ours, and the mapping replaces only the caller's pages.
    unsafe {
        let descriptor = libc::memfd_create(c"objarc trampolines".as_ptr(), libc::MFD_CLOEXEC);
        succeeded(descriptor >= 0)?;
        let mut file = File::from_raw_fd(descriptor);
        file.write_all(code)?;
        let (access, flags) = (libc::PROT_READ | libc::PROT_EXEC, libc::MAP_PRIVATE | libc::MAP_FIXED);
        succeeded(libc::mmap(start.cast(), code.len(), access, flags, file.as_raw_fd(), 0) != libc::MAP_FAILED)
    }
}

fn succeeded(is_success: bool) -> io::Result<()> {
    if is_success { Ok(()) } else { Err(io::Error::last_os_error()) }
}
