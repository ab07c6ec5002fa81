//! `NSOperationQueue`. A queue hires workers as it needs them, and each leaves soon after it runs out of work.
//!
//! A worker is a thread. For the main queue it is a call on the main run loop, which starts one operation.

use super::Shared;
use super::base::NSOperation;
use super::concrete::NSBlockOperation;
use super::reservation::NSReservation;
use super::work::{Member, Stage, Work};
use crate::call::Call;
use crate::collection::NSArray;
use crate::moment::Moment;
use crate::name::{Name, named};
use crate::prelude::*;
use crate::sync::fork;
use crate::thread::NSThread;
use std::cell::RefCell;
use std::cmp::Reverse;
use std::sync::Arc;

/// `NSOperationQueueDefaultMaxConcurrentOperationCount`.
const DEFAULT_LIMIT: isize = -1;

/// How long a thread waits for more work, in seconds. Waking it costs far less than starting another.
const LINGERING: f64 = 0.05;

static MAIN: Lazy<Owned<NSOperationQueue>> = Lazy::new(|| {
    let work = Locked::new(Work::limited(Some(1)));
    NSOperationQueue::create(Queue { work, is_main: true, ..Queue::default() })
});

thread_local!(static CURRENT: RefCell<Option<Owned<NSOperationQueue>>> = const { RefCell::new(None) });

class!(pub NSOperationQueue: NSObject, state = Queue);

#[derive(Default)]
pub struct Queue {
    work: Locked<Work>,
    finished: Signal,
    wanted: Signal,
    name: Name,
    is_main: bool,
}

impl State for Queue {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        self.work.peek(|work| work.members.values().for_each(|member| visit(c"pending operation", &member.operation)));
        self.name.references(visit);
    }
}

/// A worker's time inside one `-start`, however that ends.
struct Turn<'a> {
    queue: &'a NSOperationQueue,
    serial: u64,
    generation: usize,
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.queue.change(|work| {
            work.idle_workers += usize::from(!self.queue.state().is_main);
            if work.generation == self.generation {
                work.busy_workers -= 1;
                work.slots_taken -= usize::from(work.set_stage(self.serial, Stage::Detached).is_none());
            }
        });
        self.queue.state().finished.notify_all();
    }
}

impl NSOperationQueue {
    pub fn new(limit: Option<usize>) -> Owned<Self> {
        Self::create(Queue { work: Locked::new(Work::limited(limit)), ..Queue::default() })
    }

    pub fn main_queue() -> &'static Self {
        &MAIN
    }

    fn current() -> Option<Owned<Self>> {
        if class::<NSThread>().isMainThread() { Some(MAIN.clone()) } else { CURRENT.with_borrow(Clone::clone) }
    }

    pub fn is_current(&self) -> bool {
        Self::current().is_some_and(|current| current.is(self))
    }

    fn edit<R>(&self, change: impl FnOnce(&mut Work) -> R) -> R {
        let mut work = self.state().work.lock();
        work.forget_lost_workers();
        change(&mut work)
    }

    /// Makes a change that may let operations start, and hires workers for them.
    fn change<R>(&self, change: impl FnOnce(&mut Work) -> R) -> R {
        let (result, woken, hired) = self.edit(|work| {
            let result = change(work);
            let unmet = work.demand().saturating_sub(work.idle_workers.saturating_sub(work.resting_workers));
            let woken = unmet.min(work.resting_workers);
            work.idle_workers += unmet - woken;
            (result, woken, unmet - woken)
        });
        self.state().wanted.notify(woken);
        for _ in 0..hired {
            match self.state().is_main {
                true => {
                    self.performSelectorOnMainThread_withObject_waitUntilDone(sel!(c"_startOperation"), None, false)
                }
                false => self.performSelectorInBackground_withObject(sel!(c"_startOperations"), None),
            }
        }
        result
    }

    /// Makes the call on this queue, and returns once it is made or cancelled.
    pub fn make_and_wait(&self, call: Call) {
        if self.is_current() {
            return call.make();
        }
        let operation = NSBlockOperation::making([call]);
        self.add(&operation, false);
        operation.waitUntilFinished()
    }

    pub fn add_calls(&self, calls: impl IntoIterator<Item = Call>, is_barrier: bool) {
        self.add(&NSBlockOperation::making(calls), is_barrier);
    }

    /// Does the work on this thread, when an operation that is added now would start.
    pub fn take_turn(&self, is_barrier: bool, work: &dyn Fn()) {
        let reservation = NSReservation::create(Default::default());
        // This thread counts as a worker meanwhile, so that an idle queue hires none.
        self.edit(|work| work.idle_workers += 1);
        let serial = self.add(&reservation, is_barrier);
        if self.change(|work| work.detach_if_due(serial)) {
            reservation.start()
        }
        reservation.use_for(work)
    }

    /// Returns the operation's serial number.
    fn add(&self, operation: &NSOperation, is_barrier: bool) -> u64 {
        operation.claim();
        let member = Member { operation: Arc::new(operation.owned()), stage: Stage::Waiting, reviews: 0 };
        let (serial, earlier) = self.edit(|work| {
            let last = if is_barrier { work.last_serial } else { work.last_barrier };
            let earlier: Vec<_> =
                work.members.range(work.last_barrier..=last).map(|(_, it)| it.operation.clone()).collect();
            work.last_serial += 1;
            work.members.insert(work.last_serial, member);
            if is_barrier {
                work.last_barrier = work.last_serial;
            }
            (work.last_serial, earlier)
        });
        earlier.iter().for_each(|other| operation.come_after(other));
        operation.join(self, serial);
        serial
    }

    /// Asks a member whether it is ready. Of reviews that overlap, the last to begin has the newest answer.
    pub(super) fn review(&self, operation: &NSOperation, serial: u64) {
        let number = self.edit(|work| {
            let member = work.members.get_mut(&serial)?;
            member.reviews += 1;
            Some(member.reviews)
        });
        let stage = if operation.isReady() { Stage::Ready(Reverse(operation.queuePriority())) } else { Stage::Waiting };
        self.change(|work| {
            let is_open =
                |it: &Member| Some(it.reviews) == number && matches!(it.stage, Stage::Waiting | Stage::Ready(_));
            if work.members.get(&serial).is_some_and(is_open) {
                work.set_stage(serial, stage);
            }
        })
    }

    /// Lets go of a member that has finished.
    pub(super) fn dismiss(&self, serial: u64) {
        let _member = self.change(|work| {
            let was_detached = work.members.get(&serial)?.stage == Stage::Detached;
            work.slots_taken -= usize::from(was_detached);
            work.set_stage(serial, Stage::Waiting);
            work.members.remove(&serial)
        });
        self.state().finished.notify_all()
    }

    /// Waits a little, if no operation can start yet.
    fn rest(&self) {
        if self.edit(|work| (work.demand() == 0).then(|| work.resting_workers += 1)).is_some() {
            let (Queue { work, wanted, .. }, limit) = (self.state(), Moment::now().after(LINGERING));
            work.lock_in_time(wanted, || limit.remaining(), |work| work.demand() > 0);
            self.edit(|work| work.resting_workers -= 1)
        }
    }

    /// Returns whether there was an operation to start. It is released before the turn ends.
    fn start_next(&self) -> bool {
        let Some((serial, operation)) = self.edit(Work::take_next) else { return false };
        let _turn = Turn { queue: self, serial, generation: fork::generation() };
        autoreleasepool(move || {
            if !operation.isFinished() {
                operation.start();
            }
            operation.notice_finish();
        });
        true
    }

    fn members(&self) -> Vec<Shared<NSOperation>> {
        self.edit(|work| work.members.values().map(|member| member.operation.clone()).collect())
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
        fn _startOperations(&self) {
            CURRENT.set(Some(self.owned()));
            while self.start_next() {
                self.rest()
            }
            CURRENT.take();
        }

        fn _startOperation(&self) {
            self.start_next();
        }

        fn addOperation(&self, operation: Option<&NSOperation>) {
            if let Some(operation) = operation {
                self.add(operation, false);
            }
        }

        fn addOperations_waitUntilFinished(&self, operations: Option<&NSArray>, waits: bool) {
            let checked = |object: Owned| {
                let refuse = |it: Owned| raise!(NSInvalidArgumentException, "a {} is not an NSOperation", it.isa());
                object.into_kind::<NSOperation>().unwrap_or_else(refuse)
            };
            let operations: Vec<_> = NSArray::objects_of(operations).into_iter().map(checked).collect();
            operations.iter().for_each(|operation| self.addOperation(Some(operation)));
            operations.iter().filter(|_| waits).for_each(|operation| operation.waitUntilFinished())
        }

        fn addOperationWithBlock(&self, block: &Block) {
            self.addOperation(Some(&NSBlockOperation::making([Call::Block(block.owned())])))
        }

        fn addBarrierBlock(&self, block: &Block) {
            self.add_calls([Call::Block(block.owned())], true)
        }

        fn operations(&self) -> Owned<NSArray> {
            NSArray::from_vec(self.members().iter().map(|operation| operation.as_object().owned()).collect())
        }

        fn operationCount(&self) -> usize {
            self.edit(|work| work.members.len())
        }

        fn cancelAllOperations(&self) {
            self.members().iter().for_each(|operation| operation.cancel())
        }

        fn waitUntilAllOperationsAreFinished(&self) {
            if !self.is_current() {
                // In the child of a `fork`, this hires new workers.
                self.change(|_| ());
                let Queue { work, finished, .. } = self.state();
                work.lock_when(finished, |work| work.members.is_empty() && work.busy_workers == 0);
            } else if self.operationCount() > 0 {
                raise!(NSInternalInconsistencyException, "an operation queue would wait for ever for its own thread");
            }
        }

        fn maxConcurrentOperationCount(&self) -> isize {
            self.edit(|work| work.limit).map_or(DEFAULT_LIMIT, |limit| limit as isize)
        }

        fn setMaxConcurrentOperationCount(&self, limit: isize) {
            if limit < DEFAULT_LIMIT {
                raise!(NSInvalidArgumentException, "maxConcurrentOperationCount cannot be {limit}");
            }
            if !self.state().is_main {
                self.change(|work| work.limit = limit.try_into().ok())
            }
        }

        fn isSuspended(&self) -> bool {
            self.edit(|work| work.is_suspended)
        }

        fn setSuspended(&self, is_suspended: bool) {
            self.change(|work| work.is_suspended = is_suspended)
        }

        fn qualityOfService(&self) -> isize {
            self.edit(|work| work.quality.unwrap_or(-1))
        }

        fn setQualityOfService(&self, quality: isize) {
            self.edit(|work| work.quality = Some(quality))
        }
    }
);
