//! `NSOperation`. There is no key-value observing, so an operation itself listens for `-didChangeValueForKey:`.

use super::{NSOperationQueue, Shared};
use crate::collection::{NSArray, Table};
use crate::name::{Name, named};
use crate::prelude::*;
use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;

class!(pub NSOperation: NSObject, state = Operation);

#[derive(Default)]
pub struct Operation {
    status: Locked<Status>,
    ended: Signal,
    name: Name,
}

#[derive(Default)]
struct Status {
    /// This class's own `-start` keeps it. A subclass with another answers for itself.
    phase: Phase,
    is_cancelled: bool,
    /// Whether all who wait have been told that the operation has finished.
    has_ended: bool,
    was_added: bool,
    /// Its queue, and its number there.
    place: Option<(Shared<NSOperationQueue>, u64)>,
    /// Hashed by address.
    dependencies: Table<Shared<NSOperation>>,
    /// How many operations have this one among their `dependents`.
    awaited: usize,
    /// By address.
    dependents: BTreeMap<usize, Weak<NSOperation>>,
    completion: Option<Shared<Block>>,
    priority: isize,
    quality: Option<isize>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    New,
    Executing,
    Finished,
}

impl State for Operation {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        self.status.peek(|status| {
            status.place.iter().for_each(|(queue, _)| visit(c"pending queue", queue));
            status.dependencies.iter().for_each(|entry| visit(c"dependency", &entry.key));
            status.completion.iter().for_each(|block| visit(c"completionBlock", block));
        });
        self.name.references(visit);
    }
}

/// Finishes an operation, however its `-main` ends.
struct Executing(Owned<NSOperation>);

impl Drop for Executing {
    fn drop(&mut self) {
        self.0.edit(|status| status.phase = Phase::Finished);
        self.0.end()
    }
}

impl NSOperation {
    fn edit<R>(&self, change: impl FnOnce(&mut Status) -> R) -> R {
        change(&mut self.state().status.lock())
    }

    /// Raises unless this is the first time that the operation is added to a queue.
    pub(super) fn claim(&self) {
        let fault = match () {
            () if self.isFinished() => "is finished and cannot be enqueued",
            () if self.isExecuting() => "is executing and cannot be enqueued",
            () if self.edit(|status| mem::replace(&mut status.was_added, true)) => "is already enqueued on a queue",
            () => return,
        };
        raise!(NSInvalidArgumentException, "*** -[NSOperationQueue addOperation:]: operation {fault}")
    }

    /// From now on, the queue is told of each change.
    pub(super) fn join(&self, queue: &NSOperationQueue, serial: u64) {
        let mut place = Some((Arc::new(queue.owned()), serial));
        self.edit(|status| status.place = place.take_if(|_| !status.has_ended));
        if place.is_some() { queue.dismiss(serial) } else { self.reconsider() }
    }

    /// Keeps the operation from being ready until `other` has finished.
    pub(super) fn come_after(&self, other: &Self) {
        self.edit(|status| status.awaited += 1);
        let this = Weak::new(self);
        // An entry that is displaced is this operation's own, or that of a dead one with the same address.
        let displaced = other.edit(|other| (!other.has_ended).then(|| other.dependents.insert(self.address(), this)));
        if displaced.is_none_or(|known| known.is_some_and(|known| known.load().is_some())) {
            self.await_one_fewer()
        }
    }

    fn await_one_fewer(&self) {
        self.edit(|status| status.awaited -= 1);
        self.reconsider()
    }

    pub(super) fn notice_finish(&self) {
        if self.isFinished() {
            self.owned().end()
        }
    }

    /// Tells the queue whether the operation is ready, and how urgent.
    fn reconsider(&self) {
        if let Some((queue, serial)) = self.edit(|status| status.place.clone()) {
            queue.review(self, serial)
        }
    }

    /// Tells everyone, once, that the operation has finished.
    fn end(&self) {
        let (place, dependents, completion) = self.edit(|status| {
            status.has_ended = true;
            (status.place.take(), mem::take(&mut status.dependents), status.completion.take())
        });
        place.inspect(|(queue, serial)| queue.dismiss(*serial));
        self.state().ended.notify_all();
        dependents.values().filter_map(Weak::load).for_each(|dependent| dependent.await_one_fewer());
        completion.inspect(|block| block.call(()));
    }
}

named!(NSOperation);

methods!(
    impl NSOperation {
        fn start(&self) {
            let is_ready = self.isCancelled() || self.isReady();
            let fault = self.edit(|status| match status.phase {
                Phase::New if is_ready => {
                    status.phase = Phase::Executing;
                    Ok(true)
                }
                Phase::New => Err("is not yet ready to execute"),
                Phase::Executing => Err("is already executing"),
                Phase::Finished => Ok(false),
            });
            if fault
                .unwrap_or_else(|fault| raise!(NSInvalidArgumentException, "-[{} start]: receiver {fault}", self.isa()))
            {
                let _executing = Executing(self.owned());
                if !self.isCancelled() {
                    autoreleasepool(|| self.main())
                }
            }
        }

        fn main(&self) {}

        fn cancel(&self) {
            self.edit(|status| status.is_cancelled |= !status.has_ended);
            self.reconsider()
        }

        fn isCancelled(&self) -> bool {
            self.edit(|status| status.is_cancelled)
        }

        fn isExecuting(&self) -> bool {
            self.edit(|status| status.phase == Phase::Executing)
        }

        fn isFinished(&self) -> bool {
            self.edit(|status| status.phase == Phase::Finished)
        }

        fn isReady(&self) -> bool {
            self.edit(|status| status.is_cancelled || status.awaited == 0)
        }

        fn isAsynchronous(&self) -> bool {
            false
        }

        fn isConcurrent(&self) -> bool {
            false
        }

        fn waitUntilFinished(&self) {
            drop(self.state().status.lock_when(&self.state().ended, |status| status.has_ended))
        }

        fn willChangeValueForKey(&self, _key: &NSString) {}

        fn didChangeValueForKey(&self, key: &NSString) {
            match key.to_string().as_str() {
                "isFinished" | "finished" => self.notice_finish(),
                "isReady" | "ready" => self.reconsider(),
                _ => {}
            }
        }

        fn addDependency(&self, other: &NSOperation) {
            let mut new = Some(Arc::new(other.owned()));
            self.edit(|Status { dependencies, .. }| {
                if let Some(new) = new.take_if(|_| dependencies.position(other.address(), |_| true).is_none()) {
                    dependencies.push(other.address(), new, ())
                }
            });
            self.come_after(other);
            self.reconsider()
        }

        fn removeDependency(&self, other: &NSOperation) {
            let removed = self.edit(|Status { dependencies, .. }| {
                dependencies.position(other.address(), |_| true).map(|position| dependencies.remove(position))
            });
            if removed.is_some() && other.edit(|other| other.dependents.remove(&self.address())).is_some() {
                self.await_one_fewer()
            }
        }

        fn dependencies(&self) -> Owned<NSArray> {
            let all = self.edit(|status| status.dependencies.clone());
            NSArray::from_vec(all.iter().map(|entry| entry.key.as_object().owned()).collect())
        }

        fn completionBlock(&self) -> Option<Owned<Block>> {
            self.edit(|status| status.completion.clone()).as_deref().cloned()
        }

        fn setCompletionBlock(&self, block: Option<&Block>) {
            let block = block.map(|block| Arc::new(block.owned()));
            self.edit(|status| mem::replace(&mut status.completion, block));
        }

        fn queuePriority(&self) -> isize {
            self.edit(|status| status.priority)
        }

        /// The priorities are the multiples of four from -8 to 8. Any other moves towards zero.
        fn setQueuePriority(&self, priority: isize) {
            self.edit(|status| status.priority = priority.clamp(-8, 8) / 4 * 4);
            self.reconsider()
        }

        fn qualityOfService(&self) -> isize {
            self.edit(|status| status.quality.unwrap_or(-1))
        }

        fn setQualityOfService(&self, quality: isize) {
            self.edit(|status| status.quality = Some(quality))
        }
    }
);
