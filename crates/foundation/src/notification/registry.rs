//! Who observes what, indexed so that a post or a removal looks only at the entries that it concerns.

use crate::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// A name's hash or an object's address, where 0 stands for any.
pub type Filter = usize;
pub const ANY: Filter = 0;

#[derive(Clone, Copy)]
pub struct Key {
    pub observer: usize,
    pub name: Filter,
    pub object: Filter,
    pub serial: u64,
}

pub fn name_filter(name: Option<&NSString>) -> Filter {
    name.map_or(ANY, |name| name.hash().max(1))
}

pub fn object_filter(object: Option<&Object>) -> Filter {
    object.map_or(ANY, Object::address)
}

pub struct Registry<T> {
    by_subject: BTreeMap<(Filter, Filter, u64), Arc<T>>,
    /// Both start with the observer. One goes on with the name and then the object, and the other the reverse.
    by_name: BTreeSet<(usize, Filter, Filter, u64)>,
    by_object: BTreeSet<(usize, Filter, Filter, u64)>,
}

impl<T> Default for Registry<T> {
    fn default() -> Self {
        Self { by_subject: BTreeMap::new(), by_name: BTreeSet::new(), by_object: BTreeSet::new() }
    }
}

impl<T> Registry<T> {
    pub fn insert(&mut self, Key { observer, name, object, serial }: Key, entry: Arc<T>) {
        self.by_subject.insert((name, object, serial), entry);
        self.by_name.insert((observer, name, object, serial));
        self.by_object.insert((observer, object, name, serial));
    }

    pub fn remove(&mut self, Key { observer, name, object, serial }: Key) -> Option<Arc<T>> {
        self.by_name.remove(&(observer, name, object, serial));
        self.by_object.remove(&(observer, object, name, serial));
        self.by_subject.remove(&(name, object, serial))
    }

    pub fn all(&self) -> impl ExactSizeIterator<Item = &Arc<T>> {
        self.by_subject.values()
    }

    /// The entries that a post may be for, in no set order.
    pub fn for_post(&self, name: Filter, object: Filter) -> Vec<Arc<T>> {
        let subjects = [(name, ANY), (ANY, ANY), (name, object), (ANY, object)];
        let subjects = &subjects[..if object == ANY { 2 } else { 4 }];
        let ranges = subjects.iter().map(|&(name, object)| (name, object, 0)..=(name, object, u64::MAX));
        ranges.flat_map(|range| self.by_subject.range(range)).map(|(_, entry)| entry.clone()).collect()
    }

    /// The entries of `observer` that pass both filters.
    pub fn of_observer(&self, observer: usize, name: Filter, object: Filter) -> Vec<Arc<T>> {
        let last = |filter| if filter == ANY { Filter::MAX } else { filter };
        let starting = |first, second| (observer, first, second, 0)..=(observer, last(first), last(second), u64::MAX);
        let entry = |name, object, serial| self.by_subject[&(name, object, serial)].clone();
        if name == ANY {
            self.by_object
                .range(starting(object, ANY))
                .map(|&(_, object, name, serial)| entry(name, object, serial))
                .collect()
        } else {
            self.by_name
                .range(starting(name, object))
                .map(|&(_, name, object, serial)| entry(name, object, serial))
                .collect()
        }
    }
}
