//! `NSConditionLock`.

use super::lock::LOCKING;
use super::name::{Name, named};
use crate::prelude::*;
use crate::run_loop::Moment;
use crate::value::NSDate;
use std::sync::{Condvar, PoisonError};

class!(NSConditionLock: NSObject, state = ConditionLock, protocols = [LOCKING]);

#[derive(Default)]
struct ConditionLock {
    status: Locked<Status>,
    changed: Condvar,
    name: Name,
}

#[derive(Default)]
struct Status {
    is_held: bool,
    condition: isize,
}

impl State for ConditionLock {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        self.name.references(visit);
    }
}

impl ConditionLock {
    fn acquire(&self, wanted: Option<isize>, limit: Moment) -> bool {
        let must_wait = |status: &mut Status| status.is_held || wanted.is_some_and(|wanted| wanted != status.condition);
        let waited = self.changed.wait_timeout_while(self.status.lock(), limit.remaining(), must_wait);
        let (mut status, wait) = waited.unwrap_or_else(PoisonError::into_inner);
        status.is_held |= !wait.timed_out();
        !wait.timed_out()
    }

    fn release(&self, condition: Option<isize>) {
        let mut status = self.status.lock();
        *status = Status { is_held: false, condition: condition.unwrap_or(status.condition) };
        self.changed.notify_all();
    }
}

named!(NSConditionLock);

methods!(
    impl NSConditionLock {
        fn initWithCondition(&self, condition: isize) -> &Self {
            self.state().status.lock().condition = condition;
            self
        }

        fn condition(&self) -> isize {
            self.state().status.lock().condition
        }

        fn lock(&self) {
            self.state().acquire(None, Moment::NEVER);
        }

        fn lockWhenCondition(&self, condition: isize) {
            self.state().acquire(Some(condition), Moment::NEVER);
        }

        fn tryLock(&self) -> bool {
            self.state().acquire(None, Moment::EARLIEST)
        }

        fn tryLockWhenCondition(&self, condition: isize) -> bool {
            self.state().acquire(Some(condition), Moment::EARLIEST)
        }

        fn lockBeforeDate(&self, limit: Option<&NSDate>) -> bool {
            self.state().acquire(None, Moment::of(limit))
        }

        fn lockWhenCondition_beforeDate(&self, condition: isize, limit: Option<&NSDate>) -> bool {
            self.state().acquire(Some(condition), Moment::of(limit))
        }

        fn unlock(&self) {
            self.state().release(None)
        }

        fn unlockWithCondition(&self, condition: isize) {
            self.state().release(Some(condition))
        }
    }
);
