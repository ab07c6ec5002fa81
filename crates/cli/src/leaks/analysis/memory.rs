//! Sorts a process's writable memory into roots, `malloc` blocks, and what is stale.

use crate::leaks::snapshot::{PAGE, Snapshot};
use crate::symbols::Symbols;
use objarc_record::Mapping;
use std::ops::Range;

/// A function may use this much below the stack pointer.
const RED_ZONE: u64 = 128;

#[derive(Default)]
pub struct Memory {
    pub globals: Vec<Range<u64>>,
    /// The parts in use, and each thread's thread-local variables.
    pub stacks: Vec<Range<u64>>,
    /// What the program or the dynamic linker has mapped, the main thread's thread-local variables included.
    pub other: Vec<Range<u64>>,
    /// The `malloc` blocks in use, in order.
    pub blocks: Vec<Range<u64>>,
    /// `malloc`'s main heap could not be divided into blocks, and counts as a root.
    pub is_heap_opaque: bool,
}

impl Memory {
    pub fn new(snapshot: &Snapshot, symbols: &Symbols) -> Self {
        let mut memory = Self::default();
        let mut claimed = snapshot.ignored.clone();
        for module in &symbols.modules {
            claimed.extend(module.variables());
            // libc points to free memory and to the buffers of streams. What the runtime holds is listed exactly.
            if !["libc.so", "libobjc.so"].iter().any(|name| module.name().starts_with(name)) {
                memory.globals.extend(module.variables());
            }
        }
        let mappings = writable_mappings(&snapshot.maps);
        for (mapping, is_stack) in &mappings {
            let Range { start, end } = mapping.range;
            let pointers = snapshot.threads.iter().map(|thread| thread.stack_pointer);
            let finished = snapshot.finished_stacks.iter().find(|stack| stack.start == start);
            match pointers.filter(|pointer| mapping.range.contains(pointer)).min() {
                Some(pointer) if *is_stack => {
                    // The caller of `exit` is at a call, so nothing of its own lies below the pointer.
                    let is_first = snapshot.threads[0].stack_pointer == pointer;
                    memory.stacks.push(if is_first { pointer } else { pointer.saturating_sub(RED_ZONE) }..end);
                    claimed.push(start..end);
                }
                None if *is_stack => claimed.extend(finished.cloned()),
                _ => {}
            }
        }
        claimed.sort_by_key(|range| range.start);
        for (mapping, _) in &mappings {
            for piece in subtract(mapping.range.clone(), &claimed) {
                if mapping.is_file() {
                    // The rest of a page of variables is a copy of some other part of the file.
                    memory.other.extend((piece.end - piece.start >= PAGE).then_some(piece));
                } else {
                    memory.divide(snapshot, piece, mapping.name == b"[heap]");
                }
            }
        }
        memory.blocks.sort_by_key(|block| block.start);
        memory
    }

    /// Finds glibc's heaps and large blocks in anonymous memory. Neighbouring mappings may have merged.
    fn divide(&mut self, snapshot: &Snapshot, range: Range<u64>, is_main_heap: bool) {
        /// The heap of a thread's arena starts at a multiple of this.
        const ARENA_ALIGNMENT: u64 = 64 << 20;
        let (mut unclaimed, mut from) = (range.start, range.start);
        let first = snapshot.next_page(range.clone());
        while let Some(page) = snapshot.next_page(from..range.end) {
            let is_heap = is_main_heap && Some(page) == first || page.is_multiple_of(ARENA_ALIGNMENT);
            let end = self
                .large_block(snapshot, page..range.end)
                .or_else(|| is_heap.then(|| self.heap(snapshot, page..range.end))?);
            self.is_heap_opaque |= is_main_heap && Some(page) == first && end.is_none();
            from = end.unwrap_or(page + PAGE);
            if end.is_some() {
                self.other.push(std::mem::replace(&mut unclaimed, from)..page);
            }
        }
        self.other.push(unclaimed..range.end);
    }

    /// A block that has pages of its own starts with a zero and its size. Returns its end.
    fn large_block(&mut self, snapshot: &Snapshot, range: Range<u64>) -> Option<u64> {
        const IS_MAPPED: u64 = 2;
        let size = snapshot.word(range.start + 8) ^ IS_MAPPED;
        let fits = size.is_multiple_of(PAGE) && (PAGE..=range.end - range.start).contains(&size);
        (fits && snapshot.word(range.start) == 0).then(|| {
            self.blocks.push(range.start + 16..range.start + size);
            range.start + size
        })
    }

    /// A heap is a header, whose size depends on the version of glibc, and then chunks. Returns its end.
    fn heap(&mut self, snapshot: &Snapshot, range: Range<u64>) -> Option<u64> {
        let known = self.blocks.len();
        (range.start..range.start + 4 * PAGE).step_by(16).find_map(|first| {
            let end = self.chunks(snapshot, first..range.end);
            end.or_else(|| {
                self.blocks.truncate(known);
                None
            })
        })
    }

    /// Each chunk's second word is its size, whose lowest bit says whether the chunk before it is in use. The last one
    /// is free, and ends with a page.
    fn chunks(&mut self, snapshot: &Snapshot, range: Range<u64>) -> Option<u64> {
        const PREVIOUS_IN_USE: u64 = 1;
        let (mut chunk, mut header) = (range.start, snapshot.word(range.start + 8));
        if header & PREVIOUS_IN_USE == 0 {
            return None;
        }
        loop {
            let size = header & !7;
            let next =
                chunk.checked_add(size).filter(|&next| size >= 16 && size.is_multiple_of(16) && next <= range.end)?;
            header = if next + 16 <= range.end { snapshot.word(next + 8) } else { 0 };
            if header & !7 == 0 || next.is_multiple_of(64 << 20) {
                // A full heap ends with a fence of up to two small chunks.
                let end = next.next_multiple_of(PAGE);
                return (end - next <= 32).then_some(end);
            }
            if header & PREVIOUS_IN_USE != 0 {
                self.blocks.push(chunk + 16..next + 8);
            }
            chunk = next;
        }
    }

    /// The index of the block that holds `address`.
    pub fn block_at(&self, address: u64) -> Option<usize> {
        let index = self.blocks.partition_point(|block| block.start <= address).checked_sub(1)?;
        // The last word doubles as the start of the next chunk, to which malloc's own lists point.
        (address < self.blocks[index].end - 8).then_some(index)
    }
}

/// Each with whether it looks like a stack: the main thread's, or one that follows a guard.
fn writable_mappings(maps: &[u8]) -> Vec<(Mapping<'_>, bool)> {
    const LARGEST_GUARD: u64 = 1 << 20;
    let mut found: Vec<(Mapping, bool)> = Vec::new();
    let mut guard_end = 0;
    for mapping in Mapping::all(maps).filter(|mapping| mapping.range.end < 1 << 56) {
        let Range { start, end } = mapping.range;
        match found.last_mut() {
            _ if !mapping.is_writable && !mapping.is_file() && end - start <= LARGEST_GUARD => guard_end = end,
            _ if !mapping.is_writable || mapping.is_shared => {}
            Some((last, _)) if last.name == b"[heap]" && mapping.name == b"[heap]" && last.range.end == start => {
                last.range.end = end
            }
            _ => {
                let is_stack = mapping.name == b"[stack]" || guard_end == start && !mapping.is_file();
                found.push((mapping, is_stack));
            }
        }
    }
    found
}

/// The parts of `range` that are outside all of `holes`, which are in order.
fn subtract(mut range: Range<u64>, holes: &[Range<u64>]) -> Vec<Range<u64>> {
    let mut pieces = Vec::new();
    for hole in holes.iter().take_while(|hole| hole.start < range.end) {
        pieces.extend((range.start < hole.start).then_some(range.start..hole.start));
        range.start = range.start.max(hole.start).max(hole.end);
    }
    pieces.extend((!range.is_empty()).then_some(range));
    pieces
}
