//! Where each pool entry came from, and which had no pool to go in.

use super::RANK;
use super::ledger::{self, Record};
use super::stacks::StackId;
use crate::diagnostics::settings::{self, Severity};
use crate::lifetime::pool::Pools;
use crate::object::Object;
use crate::sys::hash::{self, Map};
use crate::sys::lock::{Lock, RawLock};
use crate::sys::thread::Thread;
use crate::sys::{message, warning};
use objarc_record::Origin;

#[derive(Default)]
pub struct PoolState {
    /// By the entry's address.
    origins: Map<usize, Origin>,
    /// The last entry that a function returned through. Most are claimed at once, so it waits here.
    newest: Option<(usize, Origin)>,
    depth: usize,
    /// A token that is popped again stands for a pool that has no boundary, so `depth` may be too low.
    reuses_tokens: bool,
    /// The complement of the object that a pool is releasing.
    draining: Option<(usize, Origin)>,
    /// The entry of an object that was returned with no pool in place, and may yet be claimed.
    suspect: Option<usize>,
    high_water: usize,
}

/// A class, where its instances were made, and where they were autoreleased.
pub type Unpooled = (usize, StackId, Origin);

static UNPOOLED: Lock<Map<Unpooled, u64>, RANK> = Lock::new(hash::map());

pub fn raw_lock() -> &'static RawLock {
    UNPOOLED.raw()
}

impl PoolState {
    fn has_no_pool(&self) -> bool {
        self.depth == 0 && !self.reuses_tokens
    }

    fn origin_of(&self, entry: usize) -> Origin {
        let newest = self.newest.filter(|newest| newest.0 == entry).map(|newest| newest.1);
        newest.or_else(|| self.origins.get(&entry).copied()).unwrap_or(Origin::Unknown)
    }

    /// Why a pool is releasing `object`, if one is.
    pub fn cause_of_release(&self, object: Object) -> Origin {
        self.draining.filter(|draining| draining.0 == !object.address()).map_or(Origin::Unknown, |draining| draining.1)
    }

    #[inline]
    pub fn added(&mut self, object: Object, entry: usize, origin: Origin) {
        if let Some((older, origin)) = self.newest.replace((entry, origin)).filter(|newest| newest.0 != entry) {
            self.origins.insert(older, origin);
        }
        if self.has_no_pool() && settings::get().missing_pools.is_some() {
            self.settle_suspect(entry);
            match origin {
                Origin::Return { .. } => self.suspect = Some(entry),
                _ => complain(object),
            }
        }
    }

    /// Complains of the suspect if it is still in its entry, now that `next` has been filled.
    fn settle_suspect(&mut self, next: usize) {
        if let Some(suspect) = self.suspect.take().filter(|&suspect| suspect != next) {
            let entry = Pools::current().newest_first().find(|entry| entry.0 == suspect);
            entry.and_then(|entry| entry.1).into_iter().for_each(complain);
        }
    }

    pub fn settle(&mut self) {
        self.settle_suspect(0);
    }

    pub fn pushed(&mut self, token: usize) {
        self.settle_suspect(token);
        self.depth += 1;
    }

    pub fn popping(&mut self) {
        /// Smaller pools are not worth a message.
        const STEP: usize = 256;
        self.reuses_tokens |= self.depth == 0;
        if settings::get().prints_high_water
            && let pending = Pools::current().len()
            && pending > self.high_water + STEP
        {
            self.high_water = pending;
            // SAFETY: `pthread_self` has no preconditions.
            let thread = unsafe { libc::pthread_self() };
            warning!("POOL HIGHWATER: new high water mark of {pending} pending releases for thread {thread:#x}");
        }
    }

    pub fn popped(&mut self) {
        self.depth = self.depth.saturating_sub(1);
        self.draining = None;
    }

    pub fn draining(&mut self, object: Object, entry: usize) {
        let origin = self.origin_of(entry);
        self.draining = Some((!object.address(), origin));
        if self.has_no_pool() {
            self.settle();
            if let Some(unpooled) = describe(object, origin) {
                *UNPOOLED.lock().entry(unpooled).or_default() += 1;
            }
        }
    }

    /// Each object that waits in the pools of `thread`, and what to say of it if there is no pool around it.
    pub fn pending(&self, thread: &'static Thread) -> impl Iterator<Item = (Object, Option<Origin>)> {
        let mut depth = self.depth;
        Pools::of(thread).newest_first().filter_map(move |(entry, object)| {
            depth = depth.saturating_sub(usize::from(object.is_none()));
            Some((object?, (depth == 0 && !self.reuses_tokens).then(|| self.origin_of(entry))))
        })
    }
}

/// `None` for an object that never dies.
pub fn describe(object: Object, origin: Origin) -> Option<Unpooled> {
    match ledger::find(object.address())? {
        Record::Live { made, .. } => Some((object.class().visible().address(), made, origin)),
        _ => None,
    }
}

/// What threads left for their exit to release.
pub fn for_each_unpooled(mut visit: impl FnMut(Unpooled, u64)) {
    UNPOOLED.lock().iter().for_each(|(&unpooled, &times)| visit(unpooled, times));
}

fn complain(object: Object) {
    let text = format_args!(
        "MISSING POOLS: Object {:p} of class {} autoreleased with no pool in place; put the code in @autoreleasepool",
        object.as_ptr(),
        object.class()
    );
    if settings::get().missing_pools == Some(Severity::Fatal) {
        message::abort_with(text)
    } else {
        message::write_line(text)
    }
}
