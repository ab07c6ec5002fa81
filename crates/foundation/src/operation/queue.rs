//! `NSOperationQueue`. A queue hires workers as it needs them, and each leaves when it finds nothing to start.
//!
//! A worker is a thread. For the main queue it is a call on the main run loop, which starts one operation.

use super::Shared;
use super::base::NSOperation;
use super::concrete::NSBlockOperation;
use crate::call::Call;
use crate::collection::NSArray;
use crate::name::{Name, named};
use crate::prelude::*;
use crate::sync::fork;
use crate::thread::NSThread;
use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::sync::Arc;

/// `NSOperationQueueDefaultMaxConcurrentOperationCount`.
const DEFAULT_LIMIT: isize = -1;
/// Operations may wait for one another, so this is not the number of processors.
const DEFAULT_SLOTS: usize = 64;

static MAIN: Lazy<Owned<NSOperationQueue>> = Lazy::new(|| {
    let work = Locked::new(Work { limit: Some(1), ..Work::default() });
    NSOperationQueue::create(Queue { work, is_main: true, ..Queue::default() })
});

thread_local!(static CURRENT: RefCell<Option<Owned<NSOperationQueue>>> = const { RefCell::new(None) });

class!(pub NSOperationQueue: NSObject, state = Queue);

#[derive(Default)]
pub struct Queue {
    work: Locked<Work>,
    finished: Signal,
    name: Name,
    is_main: bool,
}

#[derive(Default)]
struct Work {
    /// The unfinished operations, by the order in which they came.
    members: BTreeMap<u64, Member>,
    /// The members at [`Stage::Ready`], in the order in which they will start.
    ready: BTreeSet<(Reverse<isize>, u64)>,
    last_serial: u64,
    last_barrier: u64,
    /// An operation has a slot until it has finished and its `-start` has returned.
    slots_taken: usize,
    idle_workers: usize,
    /// Those that are inside an operation's `-start`.
    busy_workers: usize,
    /// That of the process which the workers are in.
    generation: usize,
    limit: Option<usize>,
    is_suspended: bool,
    quality: Option<isize>,
}

struct Member {
    operation: Shared<NSOperation>,
    stage: Stage,
    /// How many reviews of it have begun.
    reviews: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Waiting,
    Ready(Reverse<isize>),
    Starting,
    /// Its `-start` has returned, and it goes on by itself.
    Detached,
}

impl State for Queue {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        self.work.peek(|work| work.members.values().for_each(|member| visit(c"pending operation", &member.operation)));
        self.name.references(visit);
    }
}

impl Work {
    /// How many operations could start now.
    fn demand(&self) -> usize {
        let slots = if self.is_suspended { 0 } else { self.limit.unwrap_or(DEFAULT_SLOTS) };
        slots.saturating_sub(self.slots_taken).min(self.ready.len())
    }

    fn set_stage(&mut self, serial: u64, stage: Stage) -> Option<&Member> {
        let member = self.members.get_mut(&serial)?;
        if let Stage::Ready(priority) = mem::replace(&mut member.stage, stage) {
            self.ready.remove(&(priority, serial));
        }
        if let Stage::Ready(priority) = stage {
            self.ready.insert((priority, serial));
        }
        Some(member)
    }

    /// An idle worker takes the next operation, or else leaves.
    fn take_next(&mut self) -> Option<(u64, Shared<NSOperation>)> {
        self.idle_workers = self.idle_workers.saturating_sub(1);
        let &(_, serial) = self.ready.first().filter(|_| self.demand() > 0)?;
        self.slots_taken += 1;
        self.busy_workers += 1;
        Some((serial, self.set_stage(serial, Stage::Starting)?.operation.clone()))
    }

    /// The child of a `fork` has none of the workers, and what they had started will never finish.
    fn forget_lost_workers(&mut self) {
        if mem::replace(&mut self.generation, fork::generation()) != fork::generation() {
            let is_lost = |member: &Member| matches!(member.stage, Stage::Starting | Stage::Detached);
            let (lost, kept): (BTreeMap<_, _>, _) =
                mem::take(&mut self.members).into_iter().partition(|it| is_lost(&it.1));
            self.members = kept;
            mem::forget(lost);
            (self.slots_taken, self.idle_workers, self.busy_workers) = (0, 0, 0);
        }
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
    fn current() -> Option<Owned<Self>> {
        if class::<NSThread>().isMainThread() { Some(MAIN.clone()) } else { CURRENT.with_borrow(Clone::clone) }
    }

    fn is_current(&self) -> bool {
        Self::current().is_some_and(|current| current.is(self))
    }

    fn edit<R>(&self, change: impl FnOnce(&mut Work) -> R) -> R {
        let mut work = self.state().work.lock();
        work.forget_lost_workers();
        change(&mut work)
    }

    /// Makes a change that may let operations start, and hires workers for them.
    fn change<R>(&self, change: impl FnOnce(&mut Work) -> R) -> R {
        let (result, hired) = self.edit(|work| {
            let (result, hired) = (change(work), work.demand().saturating_sub(work.idle_workers));
            work.idle_workers += hired;
            (result, hired)
        });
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
        let operation = NSBlockOperation::making(call);
        self.add(&operation, false);
        operation.waitUntilFinished()
    }

    fn add(&self, operation: &NSOperation, is_barrier: bool) {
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
        operation.join(self, serial)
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
            while self.start_next() {}
            CURRENT.take();
        }

        fn _startOperation(&self) {
            self.start_next();
        }

        fn addOperation(&self, operation: Option<&NSOperation>) {
            operation.inspect(|operation| self.add(operation, false));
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
            self.addOperation(Some(&NSBlockOperation::making(Call::Block(block.owned()))))
        }

        fn addBarrierBlock(&self, block: &Block) {
            self.add(&NSBlockOperation::making(Call::Block(block.owned())), true)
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
