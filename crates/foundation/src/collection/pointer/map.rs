//! A hash table of pointers.

use super::policy::{Member, Memory, Policy, Slot};
use crate::collection::enumeration::{Batch, Request};
use crate::collection::table::{Entry, Table};
use crate::prelude::*;
use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;

/// An entry is dead once a weak key or value has died. No method shows it, and a later addition removes it.
#[derive(Default)]
pub struct Map {
    pub keys: Cell<Policy>,
    pub values: Cell<Policy>,
    table: Guarded<Table<Slot, Slot>>,
    /// How many more additions come before the next sweep.
    credit: Cell<usize>,
}

impl State for Map {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        for entry in self.table.try_read().iter().flat_map(|table| table.iter()) {
            entry.key.visit(c"key", visit);
            entry.value.visit(c"value", visit);
        }
    }

    fn empty(&self) {
        self.table.clear()
    }
}

fn load(entry: &Entry<Slot, Slot>) -> Option<(Member, Member)> {
    Some((entry.key.load()?, entry.value.load()?))
}

impl Map {
    pub fn new(keys: Policy, values: Policy) -> Self {
        Self { keys: keys.into(), values: values.into(), ..Self::default() }
    }

    fn is_weak(&self) -> bool {
        self.keys.get().memory == Memory::Weak || self.values.get().memory == Memory::Weak
    }

    /// With weak members, this looks at each entry.
    pub fn count(&self) -> usize {
        let table = self.table.read();
        if self.is_weak() { table.iter().filter_map(load).count() } else { table.len() }
    }

    /// The key that equals `key`, and its value.
    pub fn get(&self, key: Id) -> Option<(Member, Member)> {
        let keys = self.keys.get();
        let hash = keys.hash_of(key);
        let table = self.table.read();
        load(&table[table.position(hash, |known| keys.matches(key, known))?])
    }

    /// An equal key that is already there stays.
    pub fn set(&self, key: Id, value: Id) {
        let keys = self.keys.get();
        let hash = keys.hash_of(key);
        if self.is_weak() {
            self.sweep_if_due();
            // A new object often has the address, and so the hash, of one that has died. These would form a long chain.
            self.table.remove(hash, |known| known.load().is_none());
        }
        self.table.set(hash, |known| keys.matches(key, known), || keys.hold(key), self.values.get().hold(value))
    }

    pub fn remove(&self, key: Id) {
        let keys = self.keys.get();
        self.table.remove(keys.hash_of(key), |known| keys.matches(key, known))
    }

    /// Sweeping once for each half of the live count keeps the dead entries few, at a constant cost for each addition.
    fn sweep_if_due(&self) {
        if let Some(left) = self.credit.get().checked_sub(1) {
            return self.credit.set(left);
        }
        let table = self.table.read();
        let dead: Vec<usize> = (0..table.len()).rev().filter(|&position| load(&table[position]).is_none()).collect();
        self.credit.set((table.len() - dead.len()) / 2);
        drop(table);
        if !dead.is_empty() {
            let mut table = self.table.write();
            let _removed: Vec<_> = dead.into_iter().map(|position| table.remove(position)).collect();
            drop(table);
        }
    }

    /// What `read` makes of each live entry. The map cannot change meanwhile.
    pub fn collect<T, C: FromIterator<T>>(&self, mut read: impl FnMut(Member, Member) -> Option<T>) -> C {
        self.table.read().iter().filter_map(load).filter_map(|(key, value)| read(key, value)).collect()
    }

    /// A live key.
    pub fn any_key(&self) -> Option<Member> {
        self.table.read().iter().find_map(load).map(|(key, _)| key)
    }

    pub fn duplicate(&self) -> Self {
        let copy = Self::new(self.keys.get(), self.values.get());
        for entry in self.table.read().iter() {
            if let Some(_alive) = load(entry) {
                let (key, value) = (self.keys.get().share(&entry.key), self.values.get().share(&entry.value));
                copy.table.write().push(entry.hash, key, value);
            }
        }
        copy
    }

    /// Whether each entry is in `other` too.
    pub fn is_within(&self, other: &Self) -> bool {
        let is_shared = |(key, value): (Member, Member)| {
            other.get(key.pointer).is_some_and(|found| self.values.get().are_equal(value.pointer, found.1.pointer))
        };
        self.table.read().iter().filter_map(load).all(is_shared)
    }

    pub fn equals(&self, other: &Self) -> bool {
        self.count() == other.count() && crate::collection::nesting::comparing(|| self.is_within(other))
    }

    /// A line for each entry, from the descriptions of its key and value.
    pub fn lines(&self, line: impl Fn(usize, String, String) -> String) -> String {
        let (keys, values, mut numbers) = (self.keys.get(), self.values.get(), 0..);
        self.collect(|key, value| {
            Some(line(numbers.next()?, keys.describe(key.pointer), values.describe(value.pointer)))
        })
    }

    pub fn enumerate(&self, batch: *mut Batch, buffer: *mut Id, room: usize) -> usize {
        let request = Request::new(batch, buffer, room, Some(self.table.version()));
        let (table, next) = (self.table.read(), &request.batch.extra[1]);
        let rest = table.iter().skip(next.load(Relaxed)).inspect(|_| next.store(next.load(Relaxed) + 1, Relaxed));
        // A weak member goes to the pool. One at a time, that keeps no member alive before the loop has reached it.
        let most = if self.is_weak() { 1 } else { room };
        request.fill(rest.filter_map(load).take(most).map(|(key, value)| (key.returned(), value.returned()).0))
    }
}

/// The methods that `NSHashTable` and `NSMapTable` share. Neither inherits from the other.
macro_rules! table_methods {
    ($class:ty) => {
        methods!(
            impl $class {
                fn copyWithZone(&self, _zone: Zone) -> Owned<Self> {
                    Self::create(self.state().duplicate())
                }

                fn mutableCopyWithZone(&self, zone: Zone) -> Owned<Self> {
                    self.copyWithZone(zone)
                }

                fn count(&self) -> usize {
                    self.state().count()
                }

                fn removeAllObjects(&self) {
                    self.state().empty()
                }

                fn hash(&self) -> usize {
                    self.count()
                }

                fn isEqual(&self, other: Option<&Object>) -> bool {
                    other.and_then(Object::downcast::<Self>).is_some_and(|other| self.state().equals(other.state()))
                }

                fn countByEnumeratingWithState_objects_count(&self, batch: *mut Batch, buffer: *mut Id, room: usize) -> usize {
                    self.state().enumerate(batch, buffer, room)
                }
            }
        );
    };
}

pub(super) use table_methods;
