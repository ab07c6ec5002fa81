//! The records that weak references go through.
//!
//! A weakly referenced object has one record, which its side table finds. A weak variable holds a [`Handle`]: the
//! record's index and its generation. The object's death advances the generation, which zeroes every handle at once
//! and frees the record for another object. So copying, moving or dropping a weak variable touches no shared memory.
//!
//! # Concurrency
//!
//! A load races both the object's death and the record's reuse.
//!
//! - Records stay mapped for ever, so any handle can be checked. A chunk that is given back to the kernel reads as
//!   generation zero, which no handle has, and it resumes above every generation that it has used.
//! - Each record has a latch in the same word as its generation. A load takes the latch and checks the generation in
//!   one compare-and-swap, retains the object, and lets go. Death takes the latch to advance the generation, so the
//!   object's memory is there for as long as a load holds it.
//! - A load that must run user code leaves a pin instead of holding the latch. Death waits for the pins to go.
//! - Only the latch's holder changes the word, so letting go is a plain store.

use super::Object;
use crate::sys::fatal;
use crate::sys::hash::{self, hash_of};
use crate::sys::lock::{Backoff, Lock, Rank, RawLock};
use crate::sys::pages::{self, GRANULE};
use hashbrown::HashTable;
use objarc_abi::atomic::{AtomicPtr, AtomicUsize};
use objarc_abi::hint::unlikely;
use std::ptr::NonNull;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

// A record's state. A handle has the generation in the same bits.
const LATCH: usize = 1;
const PIN: usize = 2;
const PINS: usize = GENERATION - PIN;
const GENERATION: usize = 1 << 33;
const GENERATIONS: usize = (1 << 63) - GENERATION;

/// No pointer to an object in memory has this bit, and no tagged pointer has a handle's three low zeros.
const IS_HANDLE: usize = 1 << 63;
const INDEX_SHIFT: u32 = 3;
const MAX_RECORDS: usize = GENERATION >> INDEX_SHIFT;

#[repr(C, align(16))]
pub struct Record {
    state: AtomicUsize,
    /// The object's address or, in a free record, the place in its chunk of the next free one.
    object: AtomicUsize,
}

impl Record {
    /// Takes the latch, and returns the state without it, unless the generation has passed.
    #[inline(always)]
    fn latch(&self, generation: usize) -> Option<usize> {
        self.try_latch(generation).or_else(|| self.latch_contended(generation))
    }

    #[inline(always)]
    fn try_latch(&self, generation: usize) -> Option<usize> {
        // Acquire: pairs with `unlatch`, and with `assign`.
        self.state.compare_exchange(generation, generation | LATCH, Acquire, Relaxed).ok().map(|_| generation)
    }

    #[cold]
    #[inline(never)]
    fn latch_contended(&self, generation: usize) -> Option<usize> {
        self.latch_if(|state| state & GENERATIONS == generation)
    }

    fn latch_if(&self, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let mut backoff = Backoff::default();
        loop {
            let state = self.state.load(Relaxed);
            if !is_wanted(state) {
                return None;
            }
            if state & LATCH == 0 && self.state.compare_exchange(state, state | LATCH, Acquire, Relaxed).is_ok() {
                return Some(state);
            }
            backoff.wait();
        }
    }

    #[inline(always)]
    fn unlatch(&self, state: usize) {
        // Release: the object may be freed only after this thread is done with it.
        self.state.store(state, Release);
    }

    /// Gives a free record to `object`, at a generation of at least `floor`.
    #[inline]
    fn assign(&self, object: Object, floor: usize) {
        self.object.store(object.address(), Release);
        self.state.store(self.state.load(Relaxed).max(floor), Release);
    }

    #[inline]
    fn generation(&self) -> usize {
        self.state.load(Relaxed) & GENERATIONS
    }

    /// Zeroes every handle. Returns whether loads still pin the object.
    #[inline]
    fn advance(&self) -> bool {
        self.latch(self.generation()).is_some_and(|state| {
            self.unlatch(state + GENERATION);
            state & PINS != 0
        })
    }
}

/// A record whose object cannot be freed while this lives. Hold it only for a few instructions.
pub struct Latched {
    record: &'static Record,
    state: usize,
}

impl Latched {
    /// The object may be deallocating.
    #[inline(always)]
    pub fn object(&self) -> Object {
        // SAFETY: the generation is current, so the record holds an object whose memory is still there.
        unsafe {
            Object::from_ptr(std::ptr::with_exposed_provenance_mut(self.record.object.load(Relaxed))).unwrap_unchecked()
        }
    }

    pub fn into_pin(mut self) -> Pin {
        self.state += PIN;
        Pin(self.record)
    }
}

impl Drop for Latched {
    #[inline(always)]
    fn drop(&mut self) {
        self.record.unlatch(self.state);
    }
}

/// Keeps an object from being freed, for as long as need be, without keeping other loads out.
pub struct Pin(&'static Record);

impl Drop for Pin {
    fn drop(&mut self) {
        // The pin is gone already if this thread has forked since.
        if let Some(state) = self.0.latch_if(|state| state & PINS != 0) {
            self.0.unlatch(state - PIN);
        }
    }
}

/// What a weak variable holds for a mortal object.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Handle(usize);

impl Handle {
    /// `None` if `word`, from a weak variable, is nil or an immortal object.
    #[inline(always)]
    pub fn from_word(word: usize) -> Option<Self> {
        (word & (IS_HANDLE | objarc_abi::object::TAG_MASK) == IS_HANDLE).then_some(Self(word))
    }

    pub fn word(self) -> usize {
        self.0
    }

    #[inline(always)]
    fn record(self) -> &'static Record {
        record(((self.0 & (GENERATION - 1)) >> INDEX_SHIFT) as u32)
    }

    /// Whether this is the handle of `object`, which the caller keeps alive.
    #[inline(always)]
    pub fn leads_to(self, object: Object) -> bool {
        // The object is read first: if the record had moved on to it, the generation would then be seen to have too.
        let record = self.record();
        record.object.load(Acquire) == object.address() && record.generation() == self.0 & GENERATIONS
    }

    /// `None` once the object has died, but also while another load is at its record.
    #[inline(always)]
    pub fn try_latch(self) -> Option<Latched> {
        let record = self.record();
        record.try_latch(self.0 & GENERATIONS).map(|state| Latched { record, state })
    }

    /// `None` once the object has died.
    #[inline(always)]
    pub fn latch(self) -> Option<Latched> {
        let record = self.record();
        record.latch(self.0 & GENERATIONS).map(|state| Latched { record, state })
    }
}

const CHUNK_RECORDS: usize = GRANULE / size_of::<Record>();
/// The records that fit in one small page. A chunk that never held more costs too little to give back.
const FEW_RECORDS: u32 = 256;

static CHUNKS: [AtomicPtr<Record>; MAX_RECORDS / CHUNK_RECORDS] =
    [const { AtomicPtr::new(std::ptr::null_mut()) }; MAX_RECORDS / CHUNK_RECORDS];

#[inline(always)]
fn record(index: u32) -> &'static Record {
    let index = index as usize % MAX_RECORDS;
    // SAFETY: an index is given out only after its chunk is mapped, and chunks are never unmapped.
    unsafe { NonNull::new_unchecked(CHUNKS[index / CHUNK_RECORDS].load(Relaxed)).add(index % CHUNK_RECORDS).as_ref() }
}

/// Where the records are.
pub fn memory() -> impl Iterator<Item = std::ops::Range<usize>> {
    let starts = CHUNKS.iter().map(|chunk| chunk.load(Relaxed).addr()).take_while(|&start| start != 0);
    starts.map(|start| start..start + GRANULE)
}

const NO_RECORD: u32 = u32::MAX;

/// The free places in one chunk of records.
struct Chunk {
    first_index: u32,
    /// How many records have been used since the chunk's memory was new.
    touched: u32,
    live: u32,
    free: u32,
    /// The least generation for a record whose memory is new.
    floor: usize,
    /// The greatest generation that any record here has reached.
    ceiling: usize,
}

impl Chunk {
    #[inline]
    fn contains(&self, index: u32) -> bool {
        (index.wrapping_sub(self.first_index) as usize) < CHUNK_RECORDS
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.free == NO_RECORD && self.touched as usize == CHUNK_RECORDS
    }

    #[inline]
    fn take(&mut self, object: Object) -> u32 {
        let index = if self.free == NO_RECORD {
            self.touched += 1;
            self.first_index + self.touched - 1
        } else {
            let index = self.free;
            self.free = record(index).object.load(Relaxed) as u32;
            index
        };
        self.live += 1;
        record(index).assign(object, self.floor);
        index
    }

    #[inline]
    fn give(&mut self, index: u32) {
        let record = record(index);
        self.ceiling = self.ceiling.max(record.generation());
        // A record that has used every generation stays taken for ever.
        if record.generation() != GENERATIONS {
            record.object.store(self.free as usize, Relaxed);
            self.free = index;
            self.live -= 1;
        }
    }

    fn discard_memory(&mut self) {
        // SAFETY: the chunk has no live record, and stale handles accept zeros.
        unsafe { pages::discard(std::ptr::from_ref(record(self.first_index)).cast(), GRANULE) };
        (self.touched, self.free, self.floor) = (0, NO_RECORD, self.ceiling.max(self.floor));
    }
}

/// The chunks that no side table owns.
struct Spares {
    mapped: usize,
    /// The last few keep their memory, for the next burst.
    chunks: Vec<Chunk>,
}

const WARM_SPARES: usize = 16;

static SPARES: Lock<Spares, { Rank::WeakChunks as u8 }> = Lock::new(Spares { mapped: 0, chunks: Vec::new() });

pub fn raw_lock() -> &'static RawLock {
    SPARES.raw()
}

impl Spares {
    fn take(&mut self) -> Chunk {
        self.chunks.pop().unwrap_or_else(|| {
            let place = CHUNKS
                .get(self.mapped)
                .unwrap_or_else(|| fatal!("more than {MAX_RECORDS} objects are weakly referenced"));
            place.store(pages::lasting_granule().as_ptr().cast(), Release);
            self.mapped += 1;
            let first_index = ((self.mapped - 1) * CHUNK_RECORDS) as u32;
            Chunk { first_index, touched: 0, live: 0, free: NO_RECORD, floor: GENERATION, ceiling: GENERATION }
        })
    }

    fn give(&mut self, chunk: Chunk) {
        self.chunks.push(chunk);
        if let Some(cold) = self.chunks.iter_mut().nth_back(WARM_SPARES).filter(|chunk| chunk.touched > 0) {
            cold.discard_memory();
        }
    }
}

/// Frees the latches and pins of threads that a `fork` left behind.
pub fn reset_after_fork() {
    let indices = 0..(SPARES.lock().mapped * CHUNK_RECORDS) as u32;
    for record in indices.map(record).filter(|record| record.state.load(Relaxed) & !GENERATIONS != 0) {
        record.unlatch(record.generation());
    }
}

/// A record whose handles are zeroed, but whose object some load still pins.
#[must_use]
pub struct Pinned(u32);

impl Pinned {
    /// Hold no lock: the loads are running user code.
    pub fn wait(&self) {
        let mut backoff = Backoff::default();
        while record(self.0).state.load(Acquire) & (PINS | LATCH) != 0 {
            backoff.wait();
        }
    }
}

/// A record's index, or none. Unlike an `Option`, it has no undefined bytes, which a stripe's data must not have.
#[derive(Clone, Copy)]
struct Young(u32);

impl Default for Young {
    fn default() -> Self {
        Self(NO_RECORD)
    }
}

impl Young {
    #[inline(always)]
    fn index(self) -> Option<u32> {
        (self.0 != NO_RECORD).then_some(self.0)
    }
}

/// The records of one side table.
#[derive(Default)]
pub struct Records {
    /// The newest few records, by address. Most objects die young, and theirs are then never hashed.
    young: [Young; 8],
    by_object: HashTable<u32>,
    /// In order of index.
    chunks: Vec<Chunk>,
    /// Where in `chunks` to look for room first.
    current: usize,
}

#[inline(always)]
fn holds(object: Object) -> impl Fn(&u32) -> bool {
    move |&index| record(index).object.load(Relaxed) == object.address()
}

fn rehash(index: &u32) -> u64 {
    hash_of(record(*index).object.load(Relaxed))
}

fn handle(index: u32) -> Handle {
    Handle(IS_HANDLE | record(index).generation() | (index as usize) << INDEX_SHIFT)
}

impl Records {
    #[inline(always)]
    fn young(&mut self, object: Object) -> &mut Young {
        &mut self.young[(object.address() >> 4) % self.young.len()]
    }

    #[inline(never)]
    pub fn find(&mut self, object: Object) -> Option<Handle> {
        let young = self.young(object).index().filter(holds(object));
        young.or_else(|| self.by_object.find(hash_of(object.address()), holds(object)).copied()).map(handle)
    }

    /// `object` must have no record.
    #[inline(always)]
    pub fn add(&mut self, object: Object) -> Handle {
        if unlikely(self.chunks.get(self.current).is_none_or(Chunk::is_full)) {
            self.current = make_room(&mut self.chunks);
        }
        let index = self.chunks[self.current].take(object);
        if let Some(older) = std::mem::replace(self.young(object), Young(index)).index() {
            self.add_old(older);
        }
        handle(index)
    }

    #[inline(never)]
    fn add_old(&mut self, index: u32) {
        self.by_object.insert_unique(rehash(&index), index, rehash);
    }

    /// Zeroes the weak references to `object`. If that returns a record, wait for it and pass it to [`Self::free`].
    #[inline(always)]
    pub fn remove(&mut self, object: Object) -> Option<Pinned> {
        let young = self.young(object);
        let index = match young.index().filter(holds(object)) {
            Some(_) => std::mem::take(young).0,
            None => self.remove_old(object)?,
        };
        if unlikely(record(index).advance()) {
            return Some(Pinned(index));
        }
        self.free(Pinned(index));
        None
    }

    #[inline(never)]
    fn remove_old(&mut self, object: Object) -> Option<u32> {
        let (index, _) = self.by_object.find_entry(hash_of(object.address()), holds(object)).ok()?.remove();
        if hash::is_sparse::<u32>(self.by_object.len(), self.by_object.capacity()) {
            self.by_object.shrink_to_fit(rehash);
        }
        Some(index)
    }

    #[inline(always)]
    pub fn free(&mut self, Pinned(index): Pinned) {
        if unlikely(self.chunks.get(self.current).is_none_or(|chunk| !chunk.contains(index))) {
            self.current = self.chunks.partition_point(|chunk| chunk.first_index <= index) - 1;
        }
        let chunk = &mut self.chunks[self.current];
        chunk.give(index);
        if unlikely(chunk.touched > FEW_RECORDS && chunk.live == 0) {
            self.give_up_current_chunk();
        }
    }

    #[inline(never)]
    fn give_up_current_chunk(&mut self) {
        SPARES.lock().give(self.chunks.remove(self.current));
    }
}

/// Returns the place of a chunk that is not full.
#[cold]
fn make_room(chunks: &mut Vec<Chunk>) -> usize {
    chunks.iter().position(|chunk| !chunk.is_full()).unwrap_or_else(|| {
        let chunk = SPARES.lock().take();
        let place = chunks.partition_point(|other| other.first_index < chunk.first_index);
        chunks.insert(place, chunk);
        place
    })
}
