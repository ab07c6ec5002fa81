//! Dispatch groups.

use super::TIMED_OUT;
use super::queue::NSDispatchQueue;
use super::time::moment;
use crate::call::Call;
use crate::prelude::*;
use std::mem;

class!(NSDispatchGroup: NSObject, state = Group);

#[derive(Default)]
struct Group {
    tally: Locked<Tally>,
    emptied: Signal,
}

#[derive(Default)]
struct Tally {
    inside: usize,
    /// How often the group has emptied. A waiter must not miss it if it fills again at once.
    rounds: u64,
    notices: Vec<(Owned<NSDispatchQueue>, Owned<Block>)>,
}

impl State for Group {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        self.tally.peek(|tally| {
            for (queue, block) in &tally.notices {
                visit(c"pending queue", queue);
                visit(c"pending block", block);
            }
        })
    }
}

methods!(
    impl NSDispatchGroup {
        fn _leave(&self) {
            objarc_dispatch_group_leave(self)
        }
    }
);

functions!(
    fn objarc_dispatch_group_create() -> Id {
        NSDispatchGroup::create(Group::default()).into_id()
    }

    fn objarc_dispatch_group_enter(group: &NSDispatchGroup) {
        group.state().tally.lock().inside += 1
    }

    fn objarc_dispatch_group_leave(group: &NSDispatchGroup) {
        let mut tally = group.state().tally.lock();
        let Some(inside) = tally.inside.checked_sub(1) else {
            drop(tally);
            raise!(NSInternalInconsistencyException, "unbalanced call to dispatch_group_leave")
        };
        tally.inside = inside;
        if inside == 0 {
            tally.rounds += 1;
            let notices = mem::take(&mut tally.notices);
            // A thread that wakes may free the group, once it has the lock.
            group.state().emptied.notify_all();
            drop(tally);
            notices.into_iter().for_each(|(queue, block)| queue.submit([Call::Block(block)]))
        }
    }

    fn objarc_dispatch_group_async(group: &NSDispatchGroup, queue: &NSDispatchQueue, block: &Block) {
        objarc_dispatch_group_enter(group);
        queue.submit([Call::Block(block.owned()), Call::message(group, sel!(c"_leave"), None)])
    }

    fn objarc_dispatch_group_notify(group: &NSDispatchGroup, queue: &NSDispatchQueue, block: &Block) {
        let notice = (queue.owned(), block.owned());
        objarc_dispatch_group_enter(group);
        group.state().tally.lock().notices.push(notice);
        objarc_dispatch_group_leave(group)
    }

    fn objarc_dispatch_group_wait(group: &NSDispatchGroup, time: u64) -> isize {
        let Group { tally, emptied } = group.state();
        let round = tally.lock().rounds;
        let is_over = |tally: &mut Tally| tally.inside == 0 || tally.rounds != round;
        tally.lock_in_time(emptied, || moment(time).remaining(), is_over).map_or(TIMED_OUT, |_| 0)
    }
);
