//! An operation that only holds its place in a queue, while the thread that added it does the work.

use super::base::NSOperation;
use crate::prelude::*;

class!(pub NSReservation: NSOperation, state = Reservation);

#[derive(Default)]
pub struct Reservation {
    /// Whether the queue has started it, and whether the work is done.
    progress: Locked<(bool, bool)>,
    started: Signal,
}

impl State for Reservation {}

struct Holding<'a>(&'a NSReservation);

impl Drop for Holding<'_> {
    fn drop(&mut self) {
        self.0.state().progress.lock().1 = true;
        self.0.notice_finish()
    }
}

impl NSReservation {
    /// Does the work once the queue has started the operation, and then finishes that, however the work ends.
    pub fn use_for(&self, work: &dyn Fn()) {
        self.state().progress.lock_when(&self.state().started, |progress| progress.0);
        let _holding = Holding(self);
        work()
    }
}

methods!(
    impl NSReservation {
        fn start(&self) {
            self.state().progress.lock().0 = true;
            self.state().started.notify_all()
        }

        fn isFinished(&self) -> bool {
            self.state().progress.lock().1
        }
    }
);
