//! Gives each distinct stack a number.

use super::RANK;
use crate::sys::hash::{Map, hash_of};
use crate::sys::lock::{RawLock, Striped};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Zero is no stack.
pub type StackId = u32;

pub struct Stack {
    pub id: StackId,
    /// The class of the object that was freed here, which its zombie no longer has. Otherwise zero.
    pub class: usize,
    pub frames: Box<[usize]>,
}

/// Keyed on a 64-bit hash, which stands for the stack itself.
static STACKS: Striped<Map<u64, Stack>, RANK, 16> = Striped::new();
static NEXT_ID: AtomicU32 = AtomicU32::new(1);

pub fn raw_locks() -> impl Iterator<Item = &'static RawLock> {
    STACKS.raw_locks()
}

/// One thread's recent stacks, which it can number without a lock.
pub struct Recent([(u64, StackId); 1024]);

impl Default for Recent {
    fn default() -> Self {
        Self([(0, 0); _])
    }
}

impl Recent {
    #[inline]
    pub fn number(&mut self, frames: &[usize], class: usize) -> StackId {
        let hash = frames.iter().fold(hash_of(class), |hash, &frame| hash_of(hash ^ frame as u64));
        let recent = &mut self.0[hash as usize % self.0.len()];
        if recent.0 != hash {
            let add = || Stack { id: NEXT_ID.fetch_add(1, Relaxed), class, frames: frames.into() };
            *recent = (hash, STACKS.with(hash as usize, |stacks| stacks.entry(hash).or_insert_with(add).id));
        }
        recent.1
    }
}

pub fn for_each(mut visit: impl FnMut(&Stack)) {
    STACKS.for_each(|stacks| stacks.values().for_each(&mut visit));
}
