//! `dispatch_once`. libdispatch's header tests a predicate inline, so "done" has the value that it expects.

use crate::prelude::*;
use objarc_abi::member::Imp;
use std::sync::Condvar;
use std::sync::atomic::AtomicIsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

/// A predicate is one of these, or the `pthread_t` of the thread that is doing the work.
const WAITING: isize = 0;
const DONE: isize = !0;

static CHANGING: Locked<()> = Locked::new(());
static CHANGED: Condvar = Condvar::new();

/// Stores the outcome. After an exception, the next caller tries again.
struct Attempt<'a> {
    predicate: &'a AtomicIsize,
    outcome: isize,
}

impl Drop for Attempt<'_> {
    fn drop(&mut self) {
        let _lock = CHANGING.lock();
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
    let this_thread = unsafe { libc::pthread_self() } as isize;
    if predicate.load(Relaxed) == this_thread {
        eprintln!("objarc: dispatch_once was called again from its own block, and would wait for ever");
        std::process::abort();
    }
    let lock = CHANGING.lock_when(&CHANGED, |()| matches!(predicate.load(Acquire), WAITING | DONE));
    if predicate.load(Relaxed) == WAITING {
        predicate.store(this_thread, Relaxed);
        drop(lock);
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
