//! What dictionaries and sets share: tables of objects that are compared with `-hash` and `-isEqual:`.

use super::enumeration::{Batch, Request, mutated};
use super::table::{Entry, Table};
use crate::prelude::*;
use std::cell::UnsafeCell;

/// What a table keeps beside each key.
pub trait Value: 'static {
    const KEY_LABEL: &CStr = c"member";

    fn object(&self) -> Option<&Object> {
        None
    }
}

impl Value for () {}

impl Value for Owned {
    const KEY_LABEL: &CStr = c"key";

    fn object(&self) -> Option<&Object> {
        Some(self)
    }
}

impl<V: Value> Table<Owned, V> {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        for entry in self.iter() {
            visit(V::KEY_LABEL, &entry.key);
            entry.value.object().into_iter().for_each(|value| visit(c"value", value));
        }
    }

    #[inline]
    fn enumerate(&self, request: Request) -> usize {
        let rest = self.get(request.position()..).unwrap_or_default();
        request.fill(rest.iter().map(|entry| entry.key.id()))
    }
}

/// The state of an immutable collection. Threads read it with no bookkeeping.
pub struct Fixed<V>(UnsafeCell<Table<Owned, V>>);

impl<V: Value> Fixed<V> {
    #[inline]
    pub fn new(table: Table<Owned, V>) -> Self {
        Self(table.into())
    }

    #[inline(always)]
    pub fn table(&self) -> &Table<Owned, V> {
        // SAFETY: it changes only as its object dies, when nothing borrows it.
        unsafe { &*self.0.get() }
    }

    pub fn enumerate(&self, batch: *mut Batch, buffer: *mut Id, room: usize) -> usize {
        self.table().enumerate(Request::new(batch, buffer, room, None))
    }
}

impl<V> Default for Fixed<V> {
    #[inline]
    fn default() -> Self {
        Self(UnsafeCell::default())
    }
}

impl<V: Value> State for Fixed<V> {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        self.table().references(visit)
    }

    #[inline]
    fn empty(&self) {
        // SAFETY: the object is dying, so nothing borrows the table.
        drop(unsafe { self.0.get().replace(Table::default()) })
    }
}

/// The state of a mutable collection.
pub struct Mutable<V>(pub Guarded<Table<Owned, V>>);

impl<V: Value> Mutable<V> {
    pub fn enumerate(&self, batch: *mut Batch, buffer: *mut Id, room: usize) -> usize {
        self.0.read().enumerate(Request::new(batch, buffer, room, Some(self.0.version())))
    }

    /// What `read` makes of the entry for `key`.
    #[inline(always)]
    pub fn get<R>(&self, key: &Object, read: impl FnOnce(&Entry<Owned, V>) -> R) -> Option<R> {
        let hash = key.hash();
        self.0.read().find(hash, key).map(read)
    }

    /// Adds `key` with `value`, or returns the position of an equal key.
    #[inline]
    pub fn add(&self, key: &Object, value: V) -> Option<usize> {
        self.0.find_or_add(key.hash(), |known| key.equals(known), || (key.owned(), value))
    }

    #[inline]
    pub fn remove(&self, key: &Object) {
        self.0.remove(key.hash(), |known| key.equals(known))
    }
}

impl<V> Default for Mutable<V> {
    #[inline]
    fn default() -> Self {
        Self(Guarded::default())
    }
}

impl<V: Value> State for Mutable<V> {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        self.0.try_read().iter().for_each(|table| table.references(visit))
    }

    #[inline]
    fn empty(&self) {
        self.0.clear()
    }
}

impl<V> Table<Owned, V> {
    #[inline]
    pub fn find(&self, hash: usize, key: &Object) -> Option<&Entry<Owned, V>> {
        self.position(hash, |known| key.equals(known)).map(|position| &self[position])
    }
}

/// The table of a dictionary or a set, whatever its class.
pub enum Contents<'a, V> {
    Fixed(&'a Table<Owned, V>),
    Mutable(&'a Guarded<Table<Owned, V>>),
    /// What a subclass's primitive methods gave.
    Copied(Table<Owned, V>),
}

impl<V: Clone> Contents<'_, V> {
    /// The collection cannot change during `read`.
    #[inline(always)]
    pub fn with<R>(&self, read: impl FnOnce(&Table<Owned, V>) -> R) -> R {
        let reading;
        read(match self {
            Self::Fixed(table) => table,
            Self::Copied(table) => table,
            Self::Mutable(table) => {
                reading = table.read();
                &reading
            }
        })
    }

    pub fn into_table(self) -> Table<Owned, V> {
        if let Self::Copied(table) = self { table } else { self.with(Table::clone) }
    }

    pub fn keys(&self) -> Vec<Owned> {
        self.with(|table| table.iter().map(|entry| entry.key.clone()).collect())
    }

    /// The keys of the entries that `test` accepts.
    pub fn keys_passing(&self, owner: &Object, mut test: impl FnMut(&Object, &V, &Stop) -> bool) -> Vec<Owned> {
        let mut keys = Vec::new();
        self.walk(owner, |key, value, stop| keys.extend(test(key, value, stop).then(|| key.owned())));
        keys
    }

    /// Calls `visit` on each entry of `owner` until it sets its `Stop`. It may replace a value, or make a last change.
    pub fn walk(&self, owner: &Object, mut visit: impl FnMut(&Object, &V, &Stop)) {
        let (_alive, stop, count) = (owner.owned(), Stop::default(), self.with(|table| table.len()));
        for position in (0..count).take_while(|_| !stop.is_set()) {
            let entry = self.with(|table| (table.len() == count).then(|| table[position].clone()));
            let entry = entry.unwrap_or_else(|| mutated(owner));
            visit(&entry.key, &entry.value, &stop);
        }
    }
}
