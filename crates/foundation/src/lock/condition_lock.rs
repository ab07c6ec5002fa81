//! `NSConditionLock`.

use super::pthread::LOCKING;
use crate::moment::Moment;
use crate::name::{Name, named};
use crate::prelude::*;
use crate::value::NSDate;

class!(NSConditionLock: NSObject, state = ConditionLock, protocols = [LOCKING]);

#[derive(Default)]
struct ConditionLock {
    status: Locked<Status>,
    changed: Signal,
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
        let is_free = |status: &mut Status| !status.is_held && wanted.is_none_or(|wanted| wanted == status.condition);
        let status = self.status.lock_in_time(&self.changed, || limit.remaining(), is_free);
        status.map(|mut status| status.is_held = true).is_some()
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
