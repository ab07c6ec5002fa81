//! `NSOperationQueue`. A queue starts threads as it needs them, and each ends when it finds nothing to do.
//!
//! The main queue has no threads. It asks the main run loop for one call for each operation.

use super::NSThread;
use super::name::{Name, named};
use crate::prelude::*;
use crate::run_loop::Call;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::mem;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Condvar, LazyLock};

/// `NSOperationQueueDefaultMaxConcurrentOperationCount`.
const DEFAULT_LIMIT: isize = -1;
/// Operations may wait for one another, so this is not the number of processors.
const DEFAULT_THREADS: usize = 64;

static MAIN: LazyLock<Owned<NSOperationQueue>> =
    LazyLock::new(|| NSOperationQueue::create(Queue { is_main: true, ..Queue::default() }));
thread_local!(static CURRENT: RefCell<Option<Owned<NSOperationQueue>>> = const { RefCell::new(None) });

class!(pub NSOperationQueue: NSObject, state = Queue);

#[derive(Default)]
pub struct Queue {
    work: Locked<Work>,
    finished: Condvar,
    name: Name,
    is_main: bool,
}

#[derive(Default)]
struct Work {
    waiting: VecDeque<Operation>,
    running: usize,
    threads: usize,
    limit: Option<usize>,
    is_suspended: bool,
}

struct Operation {
    call: Call,
    /// Dropping it wakes whoever waits for the operation.
    _done: Option<Sender<()>>,
}

impl State for Queue {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        self.work.peek(|work| work.waiting.iter().for_each(|operation| operation.call.references(visit)));
        self.name.references(visit);
    }
}

impl Work {
    fn count(&self) -> usize {
        self.waiting.len() + self.running
    }

    fn most_threads(&self) -> usize {
        if self.is_suspended { 0 } else { self.limit.unwrap_or(DEFAULT_THREADS) }
    }

    fn start_next(&mut self) -> Option<Operation> {
        self.waiting.pop_front().inspect(|_| self.running += 1)
    }
}

/// Counts an operation as finished, however it ends.
struct Running<'a>(&'a Queue);

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.0.work.lock().running -= 1;
        self.0.finished.notify_all();
    }
}

impl NSOperationQueue {
    fn current() -> Option<Owned<Self>> {
        if class::<NSThread>().isMainThread() { Some(MAIN.clone()) } else { CURRENT.with_borrow(Clone::clone) }
    }

    fn is_current(&self) -> bool {
        Self::current().is_some_and(|current| current.is(self))
    }

    /// Makes the call on this queue, and returns once it is made or cancelled.
    pub fn make_and_wait(&self, call: Call) {
        if self.is_current() {
            return call.make();
        }
        let (done, outcome) = channel();
        self.add(Operation { call, _done: Some(done) });
        _ = outcome.recv();
    }

    fn add(&self, operation: Operation) {
        self.state().work.lock().waiting.push_back(operation);
        self.provide_for(1)
    }

    /// Sees to it that `count` operations will start, as far as the queue's limit allows.
    fn provide_for(&self, count: usize) {
        for _ in 0..count {
            if self.state().is_main {
                self.performSelectorOnMainThread_withObject_waitUntilDone(sel!(c"_runOperation"), None, false);
                continue;
            }
            let mut work = self.state().work.lock();
            if work.threads >= work.most_threads().min(work.count()) {
                return;
            }
            work.threads += 1;
            drop(work);
            self.performSelectorInBackground_withObject(sel!(c"_runOperations"), None)
        }
    }

    fn reconfigure(&self, change: impl FnOnce(&mut Work)) {
        let mut work = self.state().work.lock();
        change(&mut work);
        let waiting = work.waiting.len();
        drop(work);
        self.provide_for(waiting)
    }

    /// What the operation held is released before it counts as finished.
    fn run(&self, operation: Operation) {
        let _running = Running(self.state());
        let Operation { call, _done } = operation;
        autoreleasepool(move || call.make())
    }

    /// Returns `None` once this thread has been counted out.
    fn next_for_thread(&self) -> Option<Operation> {
        let mut work = self.state().work.lock();
        let next = if work.threads <= work.most_threads() { work.start_next() } else { None };
        work.threads -= usize::from(next.is_none());
        next
    }
}

methods!(
    impl Class<NSOperationQueue> {
        fn mainQueue(&self) -> &NSOperationQueue {
            &MAIN
        }

        fn currentQueue(&self) -> Option<Owned<NSOperationQueue>> {
            NSOperationQueue::current()
        }
    }
);

named!(NSOperationQueue);

methods!(
    impl NSOperationQueue {
        fn _runOperations(&self) {
            CURRENT.set(Some(self.owned()));
            std::iter::from_fn(|| self.next_for_thread()).for_each(|operation| self.run(operation));
            CURRENT.take();
        }

        fn _runOperation(&self) {
            let mut work = self.state().work.lock();
            let next = if work.is_suspended { None } else { work.start_next() };
            drop(work);
            next.into_iter().for_each(|operation| self.run(operation))
        }

        fn addOperationWithBlock(&self, block: &Block) {
            self.add(Operation { call: Call::Block(block.owned()), _done: None })
        }

        fn operationCount(&self) -> usize {
            self.state().work.lock().count()
        }

        fn cancelAllOperations(&self) {
            let _cancelled = mem::take(&mut self.state().work.lock().waiting);
            self.state().finished.notify_all()
        }

        fn waitUntilAllOperationsAreFinished(&self) {
            if self.is_current() && self.operationCount() > 0 {
                raise!(NSInternalInconsistencyException, "an operation queue would wait for ever for its own thread");
            }
            drop(self.state().work.lock_when(&self.state().finished, |work| work.count() == 0))
        }

        fn maxConcurrentOperationCount(&self) -> isize {
            let limit = if self.state().is_main { Some(1) } else { self.state().work.lock().limit };
            limit.map_or(DEFAULT_LIMIT, |limit| limit as isize)
        }

        fn setMaxConcurrentOperationCount(&self, limit: isize) {
            if limit < DEFAULT_LIMIT {
                raise!(NSInvalidArgumentException, "maxConcurrentOperationCount cannot be {limit}");
            }
            self.reconfigure(|work| work.limit = limit.try_into().ok())
        }

        fn isSuspended(&self) -> bool {
            self.state().work.lock().is_suspended
        }

        fn setSuspended(&self, is_suspended: bool) {
            self.reconfigure(|work| work.is_suspended = is_suspended)
        }
    }
);
