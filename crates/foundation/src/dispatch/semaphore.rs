//! Dispatch semaphores.

use super::TIMED_OUT;
use super::time::moment;
use crate::prelude::*;

class!(NSDispatchSemaphore: NSObject, state = Semaphore);

#[derive(Default)]
struct Semaphore {
    value: Locked<usize>,
    raised: Signal,
}

impl State for Semaphore {}

functions!(
    fn objarc_dispatch_semaphore_create(value: isize) -> Id {
        let create =
            |value| NSDispatchSemaphore::create(Semaphore { value: Locked::new(value), ..Semaphore::default() });
        usize::try_from(value).map_or(Id::default(), |value| create(value).into_id())
    }

    fn objarc_dispatch_semaphore_wait(semaphore: &NSDispatchSemaphore, time: u64) -> isize {
        let Semaphore { value, raised } = semaphore.state();
        let value = value.lock_in_time(raised, || moment(time).remaining(), |value| *value > 0);
        value.map(|mut value| *value -= 1).map_or(TIMED_OUT, |()| 0)
    }

    fn objarc_dispatch_semaphore_signal(semaphore: &NSDispatchSemaphore) -> isize {
        // The lock is held to the end, since the thread that wakes may free the semaphore.
        let mut value = semaphore.state().value.lock();
        *value += 1;
        let wakes = semaphore.state().raised.is_awaited();
        semaphore.state().raised.notify_all();
        wakes.into()
    }
);
