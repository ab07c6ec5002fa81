//! A class's method cache: an open-addressed table from a name's key to its method.
//!
//! Readers, including `objc_msgSend`, take no lock. The one writer holds the class lock. That is safe because:
//!
//! - A bucket's method is written before its key, and the bucket then belongs to that name for good. When the answer
//!   changes, the bucket is updated in place. Nothing is ever removed.
//! - Buckets point to methods rather than to code, so swizzling touches no cache.
//! - A table that has been outgrown stays allocated until its class is disposed of. Tables double, so the old ones
//!   together are smaller than the current one.
//! - Probing never wraps around. A few extra buckets follow the last, and the final one stays empty.

use crate::method::Method;
use crate::sys::heap;
use crate::sys::lock::HoldsClassLock;
use objarc_abi::atomic::{AtomicPtr, AtomicUsize};
use objarc_abi::hint::{likely, usually};
use objarc_abi::member::RawMethod;
use std::ffi::c_void;
use std::mem::offset_of;
use std::ptr::NonNull;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

/// What a cache knows of a name.
#[derive(Clone, Copy)]
pub enum Answer {
    /// A send may call the method at once.
    Ready(Method),
    /// The class has the method, but a send must take the slow path, as before `+initialize` has finished.
    Withheld(Method),
    Absent,
}

impl Answer {
    #[inline(always)]
    pub fn method(self) -> Option<Method> {
        match self {
            Self::Ready(method) | Self::Withheld(method) => Some(method),
            Self::Absent => None,
        }
    }
}

// Added to a bucket's key, so that the exact comparison in `objc_msgSend` finds only ready methods.
const ABSENT: usize = 1;
const WITHHELD: usize = 2;
const STATE: usize = ABSENT | WITHHELD;

#[repr(C)]
struct Bucket {
    /// Zero in an empty bucket.
    key: AtomicUsize,
    method: AtomicPtr<RawMethod>,
}

impl Bucket {
    #[inline(always)]
    fn answer(&self, key: usize) -> Answer {
        if key & ABSENT != 0 {
            return Answer::Absent;
        }
        // SAFETY: a key without `ABSENT` is stored after a method, and the method is never cleared.
        let method = unsafe { Method::load(&self.method).unwrap_unchecked() };
        if key & WITHHELD == 0 { Answer::Ready(method) } else { Answer::Withheld(method) }
    }

    fn set(&self, key: usize, answer: Answer) {
        if let Some(method) = answer.method() {
            Method::store(Some(method), &self.method);
        }
        let state = match answer {
            Answer::Ready(_) => 0,
            Answer::Withheld(_) => WITHHELD,
            Answer::Absent => ABSENT,
        };
        // Release: a reader that sees the key sees the method.
        self.key.store(key | state, Release);
    }
}

#[repr(C)]
struct Head {
    /// A key masked with this is the offset, in bytes, of its first bucket.
    mask: u32,
    used: AtomicU32,
    outgrown: Option<Table>,
}

/// The offsets that `objc_msgSend` uses. Those of a key and a method are from the table plus the masked key.
pub mod offsets {
    use super::{Bucket, Head, offset_of};

    pub const MASK: usize = offset_of!(Head, mask);
    pub const KEY: usize = size_of::<Head>() + offset_of!(Bucket, key);
    pub const METHOD: usize = size_of::<Head>() + offset_of!(Bucket, method);
    pub const BUCKET_SIZE: usize = size_of::<Bucket>();
}

const FIRST_CAPACITY: usize = 8;

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Table(NonNull<Head>);

impl Table {
    fn new(capacity: usize, outgrown: Option<Table>) -> Self {
        let head =
            heap::allocate_or_abort::<Head>(size_of::<Head>() + (Self::usable(capacity) + 1) * size_of::<Bucket>());
        let mask = ((capacity - 1) * size_of::<Bucket>()) as u32;
        // SAFETY: the block starts with room for the head, and zeroed buckets are empty.
        unsafe { head.write(Head { mask, used: AtomicU32::new(0), outgrown }) };
        Self(head)
    }

    fn usable(capacity: usize) -> usize {
        capacity + 2 + capacity / 16
    }

    #[inline(always)]
    fn head(self) -> &'static Head {
        // SAFETY: a table lives as long as its class.
        unsafe { self.0.as_ref() }
    }

    fn capacity(self) -> usize {
        self.head().mask as usize / size_of::<Bucket>() + 1
    }

    fn buckets(self) -> &'static [Bucket] {
        // SAFETY: this many buckets follow the head.
        unsafe { std::slice::from_raw_parts(self.0.add(1).cast().as_ptr(), Self::usable(self.capacity())) }
    }

    /// Where the search for `key` starts.
    #[inline(always)]
    fn home(self, key: usize) -> NonNull<Bucket> {
        // SAFETY: the mask keeps the offset within the table.
        unsafe { self.0.add(1).cast::<Bucket>().byte_add(key & self.head().mask as usize) }
    }

    /// The bucket that holds `key`, and the key with its state; or else the empty bucket that ends its run.
    #[inline(always)]
    fn probe(self, key: usize) -> (&'static Bucket, Option<usize>) {
        // SAFETY: the final bucket ends every run.
        unsafe {
            let mut bucket = self.home(key);
            loop {
                match bucket.as_ref().key.load(Acquire) {
                    found if likely(found & !STATE == key) => return (bucket.as_ref(), Some(found)),
                    0 => return (bucket.as_ref(), None),
                    _ => bucket = bucket.add(1),
                }
            }
        }
    }

    fn entries(self) -> impl Iterator<Item = (usize, Answer)> {
        self.buckets().iter().filter_map(|bucket| match bucket.key.load(Acquire) {
            0 => None,
            key => Some((key & !STATE, bucket.answer(key))),
        })
    }

    /// Returns false if there is no room.
    fn put(self, key: usize, answer: Answer) -> bool {
        let (bucket, found) = self.probe(key);
        if found.is_none() {
            let used = self.head().used.load(Relaxed) + 1;
            // Each collision costs a mispredicted branch, so tables stay sparse. The first fills further, since most
            // classes never outgrow it.
            let limit = (self.capacity() / 4).max(6);
            if used as usize > limit || !self.buckets().as_ptr_range().contains(&std::ptr::from_ref(bucket)) {
                return false;
            }
            self.head().used.store(used, Relaxed);
        }
        bucket.set(key, answer);
        true
    }
}

/// The field of a class that holds its table, or null.
#[derive(Clone, Copy)]
pub struct Cache<'a>(pub &'a AtomicPtr<c_void>);

impl Cache<'_> {
    #[inline(always)]
    fn table(self) -> Option<Table> {
        NonNull::new(self.0.load(Acquire).cast()).map(Table)
    }

    #[inline(always)]
    pub fn get(self, key: usize) -> Option<Answer> {
        let (bucket, found) = self.table()?.probe(key);
        found.map(|found| bucket.answer(found))
    }

    /// Whether the answer is a method.
    #[inline(always)]
    pub fn has_method(self, key: usize) -> Option<bool> {
        self.table()?.probe(key).1.map(|found| found & ABSENT == 0)
    }

    /// The same search as `objc_msgSend`'s.
    #[inline(always)]
    pub fn ready(self, key: usize) -> Option<Method> {
        let mut bucket = usually(self.table())?.home(key);
        // SAFETY: the final bucket ends every run, and a key with no state is stored after a method.
        unsafe {
            loop {
                match bucket.as_ref().key.load(Acquire) {
                    found if likely(found == key) => {
                        return Some(Method::load(&bucket.as_ref().method).unwrap_unchecked());
                    }
                    0 => return None,
                    _ => bucket = bucket.add(1),
                }
            }
        }
    }

    pub fn keys(self) -> impl Iterator<Item = usize> {
        self.table().into_iter().flat_map(Table::entries).map(|(key, _)| key)
    }

    /// Adds or changes an answer.
    pub fn put(self, _: &mut impl HoldsClassLock, key: usize, answer: Answer) {
        let old = self.table();
        if old.is_some_and(|table| table.put(key, answer)) {
            return;
        }
        let mut capacity = old.map_or(FIRST_CAPACITY, |table| table.capacity() * 2);
        loop {
            let new = Table::new(capacity, old);
            let mut entries = old.into_iter().flat_map(Table::entries).chain([(key, answer)]);
            if entries.all(|(key, answer)| new.put(key, answer)) {
                // Release: a reader that sees the table sees its buckets.
                return self.0.store(new.0.as_ptr().cast(), Release);
            }
            // SAFETY: the table was never published.
            unsafe { heap::free(new.0.cast()) };
            capacity *= 2;
        }
    }

    /// # Safety
    /// No thread may be reading the cache.
    pub unsafe fn free(self) {
        let mut next = self.table();
        self.0.store(std::ptr::null_mut(), Relaxed);
        while let Some(table) = next {
            next = table.head().outgrown;
            // SAFETY: the caller's promise.
            unsafe { heap::free(table.0.cast()) };
        }
    }
}
