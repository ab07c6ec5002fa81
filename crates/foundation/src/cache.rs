//! `NSCache`. It evicts only to keep within its limits, and the least recently used entry goes first.
//!
//! Keys are hashed and compared outside the lock. So a new entry goes in first, and then older ones for its key come out.

use crate::name::{Name, named};
use crate::prelude::*;
use std::collections::BTreeMap;
use std::sync::Arc;

class!(NSCache: NSObject, state = Cache);

#[derive(Default)]
struct Cache {
    contents: Box<Locked<Contents>>,
    delegate: Locked<Arc<Weak>>,
    name: Name,
}

/// A key's hash, and when the entry was added.
type Place = (usize, u64);

#[derive(Default)]
struct Contents {
    /// Each with the time of its last use.
    entries: BTreeMap<Place, (Arc<Entry>, u64)>,
    by_use: BTreeMap<u64, Place>,
    clock: u64,
    cost: u128,
    count_limit: usize,
    cost_limit: usize,
}

struct Entry {
    place: Place,
    key: Owned,
    object: Owned,
    cost: usize,
}

impl State for Cache {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        self.contents.peek(|contents| {
            for (entry, _) in contents.entries.values() {
                visit(c"key", &entry.key);
                visit(c"object", &entry.object);
            }
        });
        self.name.references(visit);
    }
}

impl Contents {
    fn tick(&mut self) -> u64 {
        self.clock += 1;
        self.clock
    }

    fn insert(&mut self, entry: Arc<Entry>) {
        let now = self.tick();
        self.cost += entry.cost as u128;
        self.by_use.insert(now, entry.place);
        self.entries.insert(entry.place, (entry, now));
    }

    fn remove(&mut self, place: Place) -> Option<Arc<Entry>> {
        let (entry, used) = self.entries.remove(&place)?;
        self.by_use.remove(&used);
        self.cost -= entry.cost as u128;
        Some(entry)
    }

    fn remove_excess(&mut self) -> Option<Arc<Entry>> {
        let exceeds = |amount: u128, limit: usize| limit != 0 && amount > limit as u128;
        let is_over = exceeds(self.entries.len() as u128, self.count_limit) || exceeds(self.cost, self.cost_limit);
        self.remove(*self.by_use.values().next().filter(|_| is_over)?)
    }
}

messages!(
    impl Object {
        fn cache_willEvictObject(&self, cache: &Object, object: &Object);
    }
);

impl NSCache {
    fn edit<R>(&self, change: impl FnOnce(&mut Contents) -> R) -> R {
        change(&mut self.state().contents.lock())
    }

    /// The entries for `key` that were added before `end`, oldest first.
    fn find(&self, key: &Object, end: Place) -> impl DoubleEndedIterator<Item = Arc<Entry>> {
        let alike: Vec<_> = self.edit(|all| all.entries.range((end.0, 0)..end).map(|(_, it)| it.0.clone()).collect());
        alike.into_iter().filter(move |entry| entry.key.equals(key))
    }

    /// Tells the delegate of each entry that `next` removes.
    fn evict(&self, mut next: impl FnMut(&mut Contents) -> Option<Arc<Entry>>) {
        let _alive = self.owned();
        while let Some(entry) = self.edit(&mut next) {
            let delegate = self.delegate().filter(|it| it.respondsToSelector(Some(sel!(c"cache:willEvictObject:"))));
            delegate.inspect(|delegate| delegate.cache_willEvictObject(self, &entry.object));
        }
    }

    fn evict_key(&self, key: &Object, end: Place) {
        self.find(key, end).for_each(|entry| self.evict(|all| all.remove(entry.place)))
    }
}

named!(NSCache);

methods!(
    impl NSCache {
        fn objectForKey(&self, key: Option<&Object>) -> Option<Owned> {
            let entry = self.find(key?, (key?.hash(), u64::MAX)).next_back()?;
            self.edit(|all| all.remove(entry.place).map(|entry| all.insert(entry)));
            Some(entry.object.clone())
        }

        fn setObject_forKey(&self, object: &Object, key: Option<&Object>) {
            self.setObject_forKey_cost(object, key, 0)
        }

        fn setObject_forKey_cost(&self, object: &Object, key: Option<&Object>, cost: usize) {
            let Some(key) = key else { return };
            let (this, place) = (self.owned(), (key.hash(), self.edit(Contents::tick)));
            let entry = Arc::new(Entry { place, key: key.owned(), object: object.owned(), cost });
            this.edit(|all| all.insert(entry.clone()));
            this.evict_key(&entry.key, place);
            this.evict(Contents::remove_excess)
        }

        fn removeObjectForKey(&self, key: Option<&Object>) {
            key.map(Object::owned).inspect(|key| self.owned().evict_key(key, (key.hash(), u64::MAX)));
        }

        fn removeAllObjects(&self) {
            let mut places = self.edit(|all| all.by_use.clone()).into_values();
            self.evict(|all| places.find_map(|place| all.remove(place)))
        }

        fn countLimit(&self) -> usize {
            self.edit(|all| all.count_limit)
        }

        fn setCountLimit(&self, limit: usize) {
            self.edit(|all| all.count_limit = limit);
            self.evict(Contents::remove_excess)
        }

        fn totalCostLimit(&self) -> usize {
            self.edit(|all| all.cost_limit)
        }

        fn setTotalCostLimit(&self, limit: usize) {
            self.edit(|all| all.cost_limit = limit);
            self.evict(Contents::remove_excess)
        }

        fn delegate(&self) -> Option<Owned> {
            let delegate = self.state().delegate.lock().clone();
            delegate.load()
        }

        fn setDelegate(&self, delegate: Option<&Object>) {
            self.state().delegate.replace(Arc::new(delegate.map(Weak::new).unwrap_or_default()));
        }
    }
);
