//! Hash tables that can be built in a `static`.

use std::hash::{BuildHasher, Hash};

pub type Map<K, V> = hashbrown::HashMap<K, V, rustc_hash::FxBuildHasher>;
pub type Set<K> = hashbrown::HashSet<K, rustc_hash::FxBuildHasher>;

pub const fn map<K, V>() -> Map<K, V> {
    Map::with_hasher(rustc_hash::FxBuildHasher)
}

pub const fn set<K>() -> Set<K> {
    Set::with_hasher(rustc_hash::FxBuildHasher)
}

#[inline]
pub fn hash_of(value: impl Hash) -> u64 {
    rustc_hash::FxBuildHasher.hash_one(value)
}

/// Whether a table has so much spare room, after a burst, that it should shrink.
#[inline]
pub fn is_sparse<Entry>(length: usize, capacity: usize) -> bool {
    capacity * size_of::<Entry>() > 8 << 10 && length < capacity / 16
}
