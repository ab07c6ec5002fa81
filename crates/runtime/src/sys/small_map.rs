//! A map from addresses for the stripes of a table, which seldom hold two entries at once: the first needs no hashing.

use super::hash::{self, Map};
use objarc_abi::hint::likely;

/// How an address or a tagged pointer is stored, and back again. No leak checker takes the result for a reference, and
/// it is not zero, since the mask is neither kind of pointer.
#[inline(always)]
fn disguise(key: usize) -> usize {
    key ^ !objarc_abi::object::TAG_MASK
}

#[derive(Default)]
pub struct SmallMap<V> {
    /// Zero while `first` is vacant, and then it is the default.
    first_key: usize,
    first: V,
    others: Map<usize, V>,
}

impl<V: Default> SmallMap<V> {
    pub fn iter(&self) -> impl Iterator<Item = (usize, &V)> {
        let first = (self.first_key != 0).then_some((&self.first_key, &self.first));
        first.into_iter().chain(&self.others).map(|(&key, value)| (disguise(key), value))
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.first_key == 0 && self.others.is_empty()
    }

    #[inline(always)]
    pub fn get(&mut self, key: usize) -> Option<&mut V> {
        let key = disguise(key);
        if likely(self.first_key == key) { Some(&mut self.first) } else { self.get_other(key) }
    }

    #[inline(never)]
    fn get_other(&mut self, key: usize) -> Option<&mut V> {
        self.others.get_mut(&key)
    }

    #[inline(always)]
    pub fn get_or_default(&mut self, key: usize) -> &mut V {
        let key = disguise(key);
        if likely(self.is_empty() || self.first_key == key) {
            self.first_key = key;
            &mut self.first
        } else {
            self.other_or_default(key)
        }
    }

    #[inline(never)]
    fn other_or_default(&mut self, key: usize) -> &mut V {
        self.others.entry(key).or_default()
    }

    #[inline(always)]
    pub fn remove(&mut self, key: usize) -> Option<V> {
        let key = disguise(key);
        if likely(self.first_key == key) {
            self.first_key = 0;
            Some(std::mem::take(&mut self.first))
        } else {
            self.remove_other(key)
        }
    }

    #[inline(never)]
    fn remove_other(&mut self, key: usize) -> Option<V> {
        let value = self.others.remove(&key);
        if hash::is_sparse::<(usize, V)>(self.others.len(), self.others.capacity()) {
            self.others.shrink_to_fit();
        }
        value
    }
}
