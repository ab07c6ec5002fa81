//! Keeps dead objects, as zombies, so that a late use of one is noticed.

use super::RANK;
use crate::class::{Class, flag, table};
use crate::diagnostics::settings;
use crate::object::Object;
use crate::sys::heap;
use crate::sys::lock::{Lock, RawLock};
use objarc_abi::class::RawClass;
use std::collections::VecDeque;
use std::ptr::{NonNull, null};

static METACLASS: RawClass = RawClass::new(c"_NSZombie_".as_ptr(), null(), null(), flag::META);
/// It has no methods and no inline count, so every use of an instance takes a slow path.
static ZOMBIE: RawClass = RawClass::new(c"_NSZombie_".as_ptr(), &raw const METACLASS, null(), 0);

pub fn prepare() {
    Class(&ZOMBIE).mark(&mut table::lock(), flag::HAS_GUESTS);
}

pub fn zombie_class() -> Class {
    Class(&ZOMBIE)
}

#[inline]
pub fn is_zombie(object: Object) -> bool {
    object.try_class() == Some(Class(&ZOMBIE))
}

/// Blocks of memory that one thread has collected. They are complemented, so as not to look like pointers.
#[derive(Default)]
pub struct Batch {
    blocks: Vec<usize>,
    bytes: usize,
}

const BATCH_BYTES: usize = 64 << 10;

struct Queue {
    batches: VecDeque<Batch>,
    bytes: usize,
}

static QUEUE: Lock<Queue, RANK> = Lock::new(Queue { batches: VecDeque::new(), bytes: 0 });

pub fn raw_lock() -> &'static RawLock {
    QUEUE.raw()
}

impl Batch {
    /// # Safety
    /// `block` must be from the heap, and hold the dead `object`, which has `size` bytes.
    #[inline]
    pub unsafe fn bury(&mut self, object: Object, block: NonNull<u8>, size: usize) {
        // SAFETY: the caller's promise.
        unsafe { object.field::<*const RawClass>(0).write(&ZOMBIE) };
        self.blocks.push(!block.as_ptr().expose_provenance());
        // The prefix, the record and the place here take memory too.
        self.bytes += size + 32;
        if self.bytes >= BATCH_BYTES {
            self.hand_in();
        }
    }

    /// Adds the batch to the queue, and frees the oldest blocks if that is full.
    #[inline(never)]
    pub fn hand_in(&mut self) {
        let mut incoming = Some(std::mem::take(self));
        while let Some(oldest) = exchange(incoming.take()) {
            *self = oldest;
            self.bytes = 0;
            for block in self.blocks.drain(..) {
                // SAFETY: `bury` took over the block.
                unsafe { heap::free(NonNull::new_unchecked(std::ptr::with_exposed_provenance_mut(!block))) };
            }
        }
    }
}

fn exchange(incoming: Option<Batch>) -> Option<Batch> {
    let mut queue = QUEUE.lock();
    if let Some(batch) = incoming {
        queue.bytes += batch.bytes;
        queue.batches.push_back(batch);
    }
    let oldest = (queue.bytes > settings::get().quarantine).then(|| queue.batches.pop_front())??;
    queue.bytes -= oldest.bytes;
    Some(oldest)
}
