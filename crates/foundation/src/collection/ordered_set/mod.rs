//! Ordered sets: an array of the members, and a table of them.

mod mutable;
mod reading;

pub use mutable::NSMutableOrderedSet;

use super::array::{NSArray, NSMutableArray};
use super::enumeration::FAST_ENUMERATION;
use super::keyed::{Mutable, Value};
use super::table::Table;
use crate::prelude::*;
use std::cell::Cell;
use std::ops::Range;
use std::sync::atomic::AtomicIsize;
use std::sync::atomic::Ordering::Relaxed;

class!(pub NSOrderedSet: NSObject, state = Members, protocols = [COPYING, MUTABLE_COPYING, FAST_ENUMERATION]);

pub struct Members {
    list: Owned<NSMutableArray>,
    /// Where each member was last seen, counted from `origin`. A change leaves the other members' hints alone.
    hints: Mutable<AtomicIsize>,
    /// It follows the longer side of each change, so that one at either end spoils no hint.
    origin: Cell<isize>,
}

impl Value for AtomicIsize {}

impl Default for Members {
    fn default() -> Self {
        Self { list: NSMutableArray::from_vec(Vec::new()), hints: Mutable::default(), origin: Cell::new(0) }
    }
}

impl State for Members {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        visit(c"array", &self.list);
        self.hints.references(visit);
    }

    fn empty(&self) {
        let _members = self.list.items().into_vec();
        self.list.removeAllObjects();
        self.hints.empty();
    }
}

fn hashed(objects: Vec<Owned>) -> Vec<(usize, Owned)> {
    objects.into_iter().map(|object| (object.hash(), object)).collect()
}

impl Members {
    fn contains(&self, object: &Object) -> bool {
        self.hints.get(object, |_| ()).is_some()
    }

    fn index_of(&self, object: &Object) -> Option<usize> {
        self.hints.get(object, |entry| {
            let count = self.list.count();
            let hint = (entry.value.load(Relaxed) + self.origin.get()).clamp(0, count as isize) as usize;
            let tries = (0..count).flat_map(|step| [hint + step, hint.wrapping_sub(step + 1)]);
            let found = tries.filter(|&index| index < count).find(|&index| self.list.id_at(index) == entry.key.id());
            found.inspect(|&index| entry.value.store(index as isize - self.origin.get(), Relaxed))
        })?
    }

    /// Replaces `range`, which must be in bounds, with those of `objects` that are not elsewhere in the set.
    fn splice(&self, range: Range<usize>, objects: Vec<Owned>) {
        self.splice_hashed(range, hashed(objects))
    }

    fn splice_hashed(&self, range: Range<usize>, objects: Vec<(usize, Owned)>) {
        let version = self.hints.0.version().load(Relaxed);
        let old = self.list.items_in(range.clone().into(), "NSMutableOrderedSet").into_vec();
        let mut leaving = Table::default();
        old.into_iter().for_each(|object| leaving.push(object.hash(), object, ()));
        let mut coming = Table::default();
        for (hash, object) in objects {
            let stays = self.hints.0.read().find(hash, &object).is_some() && leaving.find(hash, &object).is_none();
            if !stays && coming.find(hash, &object).is_none() {
                coming.push(hash, object, ());
            }
        }
        if self.hints.0.version().load(Relaxed) != version {
            super::enumeration::mutated(&self.list);
        }
        if leaving.is_empty() && coming.is_empty() {
            return;
        }

        // From here no user's code runs, as `leaving` keeps the old members alive.
        let mut hints = self.hints.0.write();
        self.list.splice(range.clone(), coming.iter().map(|entry| entry.key.clone()).collect());
        for entry in leaving.iter() {
            // A member whose hash has changed is not where its hash says.
            let position = hints.position(entry.hash, |known| known.is(&entry.key));
            let position = position.or_else(|| hints.iter().position(|known| known.key.is(&entry.key)));
            position.into_iter().for_each(|position| drop(hints.remove(position)));
        }
        if range.start * 2 < hints.len() {
            self.origin.set(self.origin.get() + coming.len() as isize - range.len() as isize);
        }
        for (index, entry) in (range.start as isize - self.origin.get()..).zip(coming) {
            hints.push(entry.hash, entry.key, index.into());
        }
    }
}

impl NSOrderedSet {
    fn members(&self) -> &Members {
        self.state()
    }

    /// The array that holds the members. Only reordering may be done to it directly.
    pub fn list(&self) -> &NSArray {
        &self.state().list
    }

    fn objects_of(set: Option<&Self>) -> Vec<Owned> {
        NSArray::objects_of(set.map(Self::list))
    }

    fn append(&self, objects: Vec<Owned>) {
        // A `-hash` may move the end.
        let objects = hashed(objects);
        let end = self.list().count();
        self.state().splice_hashed(end..end, objects)
    }
}
