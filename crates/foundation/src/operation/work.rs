//! What a queue holds, as plain data.

use super::Shared;
use super::base::NSOperation;
use crate::sync::fork;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::mem;

/// Operations may wait for one another, so this is not the number of processors.
const DEFAULT_SLOTS: usize = 64;

#[derive(Default)]
pub struct Work {
    /// The unfinished operations, by the order in which they came.
    pub members: BTreeMap<u64, Member>,
    /// The members at [`Stage::Ready`], in the order in which they will start.
    ready: BTreeSet<(Reverse<isize>, u64)>,
    pub last_serial: u64,
    pub last_barrier: u64,
    /// An operation has a slot until it has finished and its `-start` has returned.
    pub slots_taken: usize,
    pub idle_workers: usize,
    /// Those of the idle ones that are asleep.
    pub resting_workers: usize,
    /// Those that are inside an operation's `-start`.
    pub busy_workers: usize,
    /// That of the process which the workers are in.
    pub generation: usize,
    pub limit: Option<usize>,
    pub is_suspended: bool,
    pub quality: Option<isize>,
}

pub struct Member {
    pub operation: Shared<NSOperation>,
    pub stage: Stage,
    /// How many reviews of it have begun.
    pub reviews: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Waiting,
    Ready(Reverse<isize>),
    Starting,
    /// Its `-start` has returned, and it goes on by itself.
    Detached,
}

impl Work {
    pub fn limited(limit: Option<usize>) -> Self {
        Self { limit, ..Self::default() }
    }

    /// How many operations could start now.
    pub fn demand(&self) -> usize {
        let slots = if self.is_suspended { 0 } else { self.limit.unwrap_or(DEFAULT_SLOTS) };
        slots.saturating_sub(self.slots_taken).min(self.ready.len())
    }

    pub fn set_stage(&mut self, serial: u64, stage: Stage) -> Option<&Member> {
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
    pub fn take_next(&mut self) -> Option<(u64, Shared<NSOperation>)> {
        self.idle_workers = self.idle_workers.saturating_sub(1);
        let &(_, serial) = self.ready.first().filter(|_| self.demand() > 0)?;
        self.slots_taken += 1;
        self.busy_workers += 1;
        Some((serial, self.set_stage(serial, Stage::Starting)?.operation.clone()))
    }

    /// An idle worker leaves. If this member may start now, it first gives that a slot.
    ///
    /// The default limit is one on threads, so it does not hold back a member that brings its own.
    pub fn detach_if_due(&mut self, serial: u64) -> bool {
        self.idle_workers = self.idle_workers.saturating_sub(1);
        let is_due = match self.limit {
            Some(_) => self.demand() > 0 && self.ready.first().is_some_and(|first| first.1 == serial),
            None => self.members.get(&serial).is_some_and(|member| matches!(member.stage, Stage::Ready(_))),
        };
        if is_due {
            self.slots_taken += 1;
            self.set_stage(serial, Stage::Detached);
        }
        is_due
    }

    /// The child of a `fork` has none of the workers, and what they had started will never finish.
    #[inline(never)]
    pub fn forget_lost_workers(&mut self) {
        if mem::replace(&mut self.generation, fork::generation()) != fork::generation() {
            let is_lost = |member: &Member| matches!(member.stage, Stage::Starting | Stage::Detached);
            let (lost, kept): (BTreeMap<_, _>, _) =
                mem::take(&mut self.members).into_iter().partition(|it| is_lost(&it.1));
            self.members = kept;
            mem::forget(lost);
            (self.slots_taken, self.idle_workers, self.resting_workers, self.busy_workers) = (0, 0, 0, 0);
        }
    }
}
