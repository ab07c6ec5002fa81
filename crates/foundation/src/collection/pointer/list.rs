//! A list of pointers, any of which may be null.

use super::policy::{Member, Policy, Slot};
use crate::collection::array::beyond_bounds;
use crate::collection::enumeration::{Batch, Request};
use crate::prelude::*;
use std::cell::Cell;
use std::collections::VecDeque;
use std::{iter, mem};

#[derive(Default)]
pub struct List {
    pub policy: Cell<Policy>,
    slots: Guarded<VecDeque<Slot>>,
}

impl State for List {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        self.slots.try_read().iter().flat_map(|slots| slots.iter()).for_each(|slot| slot.visit(c"element", visit));
    }

    fn empty(&self) {
        self.slots.clear()
    }
}

fn pointer_in(slot: &Slot) -> Id {
    slot.load().map_or(Id::default(), Member::returned)
}

impl List {
    pub fn new(policy: Policy) -> Self {
        Self { policy: policy.into(), slots: Guarded::default() }
    }

    pub fn count(&self) -> usize {
        self.slots.read().len()
    }

    fn check(&self, index: usize, slack: usize, method: &str) {
        if index >= self.count() + slack {
            beyond_bounds(method, index, self.count());
        }
    }

    pub fn get(&self, index: usize, method: &str) -> Id {
        self.check(index, 0, method);
        pointer_in(&self.slots.read()[index])
    }

    pub fn insert(&self, index: usize, pointer: Id, method: &str) {
        let slot = self.policy.get().hold(pointer);
        self.check(index, 1, method);
        self.slots.write().insert(index, slot);
    }

    pub fn replace(&self, index: usize, pointer: Id, method: &str) {
        let slot = self.policy.get().hold(pointer);
        self.check(index, 0, method);
        let _removed = mem::replace(&mut self.slots.write()[index], slot);
    }

    pub fn remove(&self, index: usize, method: &str) {
        self.check(index, 0, method);
        let _removed = self.slots.write().remove(index);
    }

    pub fn exchange(&self, first: usize, second: usize, method: &str) {
        self.check(first.max(second), 0, method);
        self.slots.write().swap(first, second);
    }

    /// Drops members from the end, or adds nulls.
    pub fn resize(&self, count: usize) {
        let mut slots = self.slots.write();
        let kept = count.min(slots.len());
        let _removed: Vec<Slot> = slots.drain(kept..).collect();
        let has_room = slots.try_reserve(count - kept).is_ok();
        if has_room {
            slots.resize_with(count, || Slot::NULL);
        }
        drop(slots);
        if !has_room {
            raise!(NSMallocException, "no memory for {count} pointers");
        }
    }

    /// Removes nulls and dead members.
    pub fn compact(&self) {
        let members: Vec<_> = self.slots.read().iter().map(Slot::load).collect();
        let mut is_live = members.iter().map(|member| member.as_ref().is_some_and(|it| !it.pointer.is_null()));
        self.slots.write().retain(|_| is_live.next() == Some(true));
    }

    /// What `read` makes of each live member. The list cannot change meanwhile.
    pub fn collect<T, C: FromIterator<T>>(&self, read: impl FnMut(Member) -> Option<T>) -> C {
        self.slots.read().iter().filter_map(Slot::load).filter_map(read).collect()
    }

    pub fn duplicate(&self) -> Self {
        let policy = self.policy.get();
        let slots = self.slots.read().iter().map(|slot| policy.share(slot)).collect();
        Self { policy: policy.into(), slots: Guarded::new(slots) }
    }

    pub fn equals(&self, other: &Self) -> bool {
        let (policy, first, second) = (self.policy.get(), self.slots.read(), other.slots.read());
        let agree = |(first, second)| policy.are_equal(pointer_in(first), pointer_in(second));
        first.len() == second.len() && crate::collection::nesting::comparing(|| iter::zip(&*first, &*second).all(agree))
    }

    pub fn enumerate(&self, batch: *mut Batch, buffer: *mut Id, room: usize) -> usize {
        let request = Request::new(batch, buffer, room, Some(self.slots.version()));
        let next = self.slots.read().get(request.position()).map(pointer_in);
        request.fill(next)
    }
}
