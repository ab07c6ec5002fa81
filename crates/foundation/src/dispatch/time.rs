//! `dispatch_time_t`, which counts the monotonic clock's nanoseconds, and `dispatch_after`.

use super::queue::NSDispatchQueue;
use crate::call::Call;
use crate::moment::Moment;
use crate::prelude::*;
use crate::sync::fork;
use crate::thread::NSThread;
use std::collections::BTreeMap;

const NOW: u64 = 0;
const FOREVER: u64 = !0;

pub fn moment(time: u64) -> Moment {
    Moment(time.try_into().unwrap_or(i64::MAX))
}

/// One thread waits for all the delayed blocks, and ends when none is left.
struct Delayed {
    blocks: BTreeMap<(Moment, u64), (Owned<NSDispatchQueue>, Owned<Block>)>,
    last_serial: u64,
    /// The generation of the process that has the thread.
    watcher: Option<usize>,
}

static DELAYED: Locked<Delayed> = Locked::new(Delayed { blocks: BTreeMap::new(), last_serial: 0, watcher: None });
static ADDED: Signal = Signal::new();

methods!(
    impl Class<NSDispatchQueue> {
        fn _submitDelayedBlocks(&self) {
            loop {
                let mut delayed = DELAYED.lock();
                let Some(first) = delayed.blocks.first_entry() else { return delayed.watcher = None };
                let key = *first.key();
                let due = (key.0 <= Moment::now()).then(|| first.remove());
                drop(delayed);
                match due {
                    Some((queue, block)) => autoreleasepool(|| queue.submit([Call::Block(block)])),
                    None => drop(DELAYED.lock_in_time(
                        &ADDED,
                        || key.0.remaining(),
                        |it| it.blocks.keys().next() != Some(&key),
                    )),
                }
            }
        }
    }
);

functions!(
    fn objarc_dispatch_time(start: u64, nanoseconds: i64) -> u64 {
        let start = if start == NOW { Moment::now() } else { moment(start) };
        if start == Moment::NEVER { FOREVER } else { start.0.saturating_add(nanoseconds).max(1) as u64 }
    }

    fn objarc_dispatch_after(time: u64, queue: &NSDispatchQueue, block: &Block) {
        let (entry, watcher) = ((queue.owned(), block.owned()), Some(fork::generation()));
        let mut delayed = DELAYED.lock();
        delayed.last_serial += 1;
        let key = (moment(time), delayed.last_serial);
        delayed.blocks.insert(key, entry);
        let has_watcher = std::mem::replace(&mut delayed.watcher, watcher) == watcher;
        drop(delayed);
        match has_watcher {
            true => ADDED.notify_all(),
            false => class::<NSThread>().detachNewThreadSelector_toTarget_withObject(
                sel!(c"_submitDelayedBlocks"),
                class::<NSDispatchQueue>(),
                None,
            ),
        }
    }
);
