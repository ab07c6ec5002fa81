//! `dispatch_once`. libdispatch's header tests a predicate inline, so "done" has the value that it expects.

use crate::prelude::*;
use crate::sync::fork;
use objarc_abi::member::Imp;
use std::collections::BTreeMap;
use std::sync::atomic::AtomicIsize;
use std::sync::atomic::Ordering::{Acquire, Release};

/// A predicate is one of these.
const WAITING: isize = 0;
const DONE: isize = !0;

/// The predicates whose work is under way, by address.
static WORKERS: Locked<BTreeMap<usize, Worker>> = Locked::new(BTreeMap::new());
static CHANGED: Signal = Signal::new();

/// A thread, in one process. In the child of a `fork`, the work of the parent's threads is to be done again.
#[derive(PartialEq)]
struct Worker {
    thread: libc::pthread_t,
    generation: usize,
}

/// Stores the outcome. After an exception, the next caller tries again.
struct Attempt<'a> {
    predicate: &'a AtomicIsize,
    outcome: isize,
}

impl Drop for Attempt<'_> {
    fn drop(&mut self) {
        let mut workers = WORKERS.lock();
        workers.remove(&self.predicate.as_ptr().addr());
        self.predicate.store(self.outcome, Release);
        CHANGED.notify_all();
    }
}

#[inline]
fn once(predicate: *mut isize, work: &dyn Fn()) {
    // SAFETY: the caller passes a predicate, which nothing else changes.
    let predicate = unsafe { AtomicIsize::from_ptr(predicate) };
    if predicate.load(Acquire) != DONE {
        contend(predicate, work);
    }
}

#[cold]
fn contend(predicate: &AtomicIsize, work: &dyn Fn()) {
    // SAFETY: it has no precondition.
    let this = Worker { thread: unsafe { libc::pthread_self() }, generation: fork::generation() };
    let address = predicate.as_ptr().addr();
    let mut workers = WORKERS.lock_when(&CHANGED, |workers| {
        workers.get(&address).is_none_or(|worker| *worker == this || worker.generation != this.generation)
    });
    if workers.get(&address) == Some(&this) {
        eprintln!("objarc: dispatch_once was called again from its own block, and would wait for ever");
        std::process::abort();
    }
    if predicate.load(Acquire) != DONE {
        workers.insert(address, this);
        drop(workers);
        let mut attempt = Attempt { predicate, outcome: WAITING };
        work();
        attempt.outcome = DONE;
        drop(attempt);
    }
}

functions!(
    fn dispatch_once(predicate: *mut isize, block: &Block) {
        once(predicate, &|| block.call(()))
    }

    fn dispatch_once_f(predicate: *mut isize, context: *mut c_void, function: Option<Imp>) {
        let Some(function) = function else { raise!(NSInvalidArgumentException, "dispatch_once_f: no function") };
        // SAFETY: that is the signature of a `dispatch_function_t`.
        once(predicate, &|| unsafe {
            std::mem::transmute::<Imp, unsafe extern "C-unwind" fn(*mut c_void)>(function)(context)
        })
    }
);
