//! Each object's retains and releases, counted by the stack that they came from.

use super::RANK;
use super::stacks::StackId;
use crate::sys::hash::{self, Map};
use crate::sys::lock::{Lock, RawLock};
use objarc_record::Operation;

pub struct Step {
    pub operation: Operation,
    pub stack: StackId,
    pub times: u64,
}

/// By the complement of the object's address. A dead object's stays until its address is used again.
static HISTORIES: Lock<Map<usize, Vec<Step>>, RANK> = Lock::new(hash::map());

pub fn raw_lock() -> &'static RawLock {
    HISTORIES.raw()
}

/// Forgets whatever was at `address` before.
pub fn begin(address: usize, is_wanted: bool) {
    let mut histories = HISTORIES.lock();
    histories.remove(&!address);
    histories.extend(is_wanted.then(|| (!address, vec![Step { operation: Operation::Alloc, stack: 0, times: 1 }])));
}

pub fn note(address: usize, operation: Operation, stack: StackId) {
    let mut histories = HISTORIES.lock();
    let steps = histories.entry(!address).or_default();
    match steps.iter_mut().rfind(|step| (step.operation, step.stack) == (operation, stack)) {
        Some(step) => step.times += 1,
        None => steps.push(Step { operation, stack, times: 1 }),
    }
}

pub fn for_each(mut visit: impl FnMut(usize, &Step)) {
    for (key, steps) in HISTORIES.lock().iter() {
        steps.iter().for_each(|step| visit(!key, step));
    }
}
