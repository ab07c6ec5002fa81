//! The hash table of every hashed collection.
//!
//! Entries lie in one vector with their hashes, so growing sends no message and an enumeration is an index. A small
//! table is searched from end to end. A larger one has an index beside it.

use crate::prelude::*;
use hashbrown::HashTable;
use std::hash::BuildHasher;
use std::sync::atomic::Ordering::Relaxed;

/// The most entries that a table has without an index.
const SMALL: usize = 8;

#[derive(Clone)]
pub struct Entry<K, V> {
    pub hash: usize,
    pub key: K,
    pub value: V,
}

#[derive(Clone)]
pub struct Table<K = Owned, V = ()> {
    entries: Vec<Entry<K, V>>,
    /// Empty, or the position of every entry.
    index: HashTable<u32>,
}

/// Users' hashes are often small integers or addresses, and the index needs all 64 bits to vary.
#[inline(always)]
fn spread(hash: usize) -> u64 {
    foldhash::quality::FixedState::default().hash_one(hash)
}

impl<K, V> Default for Table<K, V> {
    #[inline]
    fn default() -> Self {
        Self::with_capacity(0)
    }
}

impl<K, V> Table<K, V> {
    #[inline]
    pub fn with_capacity(capacity: usize) -> Self {
        Self { entries: Vec::with_capacity(capacity), index: HashTable::new() }
    }

    #[inline]
    pub fn position(&self, hash: usize, matches: impl Fn(&K) -> bool) -> Option<usize> {
        let is_wanted = |entry: &Entry<K, V>| entry.hash == hash && matches(&entry.key);
        if self.index.is_empty() {
            return self.entries.iter().position(is_wanted);
        }
        self.index.find(spread(hash), |&at| is_wanted(&self.entries[at as usize])).map(|&at| at as usize)
    }

    /// Adds an entry whose key is not in the table.
    #[inline]
    pub fn push(&mut self, hash: usize, key: K, value: V) {
        if self.entries.len() == u32::MAX as usize {
            raise!(NSMallocException, "a hashed collection holds at most {} entries", u32::MAX);
        }
        self.entries.push(Entry { hash, key, value });
        if self.entries.len() > SMALL || !self.index.is_empty() {
            self.index_new_entries();
        }
    }

    fn index_new_entries(&mut self) {
        let hash_at = |&at: &u32| spread(self.entries[at as usize].hash);
        if self.index.len() == self.index.capacity() {
            // Building anew reads the entries in order, where the index's own growth would jump among them.
            self.index = HashTable::with_capacity(self.entries.capacity().max(self.entries.len() * 3 / 2));
        }
        for at in self.index.len() as u32..self.entries.len() as u32 {
            self.index.insert_unique(hash_at(&at), at, hash_at);
        }
    }

    #[inline]
    pub fn value_mut(&mut self, position: usize) -> &mut V {
        &mut self.entries[position].value
    }

    /// The last entry takes the place of the removed one.
    pub fn remove(&mut self, position: usize) -> Entry<K, V> {
        let removed = self.entries.swap_remove(position);
        if let Ok(found) = self.index.find_entry(spread(removed.hash), |&at| at as usize == position) {
            found.remove();
        }
        if let Some(moved) = self.entries.get(position)
            && let Some(at) = self.index.find_mut(spread(moved.hash), |&at| at as usize == self.entries.len())
        {
            *at = position as u32;
        }
        if self.entries.capacity() / 8 > self.entries.len().max(SMALL) {
            self.entries.shrink_to(self.entries.len() * 2);
            self.index = HashTable::new();
            self.index_new_entries();
        }
        removed
    }
}

impl<K, V> std::ops::Deref for Table<K, V> {
    type Target = [Entry<K, V>];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.entries
    }
}

impl<K, V> IntoIterator for Table<K, V> {
    type Item = Entry<K, V>;
    type IntoIter = std::vec::IntoIter<Self::Item>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.entries.into_iter()
    }
}

/// Each of these drops what it displaces only after its write borrow has ended.
impl<K, V> Guarded<Table<K, V>> {
    /// Returns the position of the matching entry, or else adds the one that `make` gives.
    #[inline]
    pub fn find_or_add(
        &self,
        hash: usize,
        matches: impl Fn(&K) -> bool,
        make: impl FnOnce() -> (K, V),
    ) -> Option<usize> {
        let find = || self.read().position(hash, &matches);
        find().or_else(|| {
            let version = self.version().load(Relaxed);
            let (key, value) = make();
            // Copying a key runs the user's code, which may have added it. That entry then stays.
            if self.version().load(Relaxed) != version && find().is_some() {
                return None;
            }
            self.write().push(hash, key, value);
            None
        })
    }

    /// Gives the matching key this value. `make_key` is called only if there is none.
    #[inline]
    pub fn set(&self, hash: usize, matches: impl Fn(&K) -> bool, make_key: impl FnOnce() -> K, value: V) {
        let mut value = Some(value);
        let found = self.find_or_add(hash, matches, || (make_key(), value.take().expect("it is taken once")));
        if let (Some(position), Some(value)) = (found, value) {
            let _old = std::mem::replace(self.write().value_mut(position), value);
        }
    }

    #[inline]
    pub fn remove(&self, hash: usize, matches: impl Fn(&K) -> bool) {
        let found = self.read().position(hash, matches);
        let _removed = found.map(|position| self.write().remove(position));
    }
}
