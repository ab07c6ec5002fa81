//! The values associated with one object.

use super::Object;
use crate::sys::hash::Map;

#[derive(Clone, Copy)]
pub struct Association {
    pub value: Object,
    pub is_owned: bool,
    /// A get retains and autoreleases the value.
    pub is_atomic: bool,
}

/// Room for one association. Unlike an `Option`, it has no undefined bytes, which a stripe's data must not have.
#[derive(Clone, Copy, Default)]
struct Slot {
    key: usize,
    value: Option<Object>,
    is_owned: u32,
    is_atomic: u32,
}

impl Slot {
    fn new(key: usize, Association { value, is_owned, is_atomic }: Association) -> Self {
        Self { key, value: Some(value), is_owned: is_owned.into(), is_atomic: is_atomic.into() }
    }

    fn entry(self) -> Option<(usize, Association)> {
        let association =
            Association { value: self.value?, is_owned: self.is_owned != 0, is_atomic: self.is_atomic != 0 };
        Some((self.key, association))
    }
}

/// Most objects have one association, which then takes no allocation.
#[derive(Default)]
pub struct Associations {
    first: Slot,
    others: Option<Box<Map<usize, Association>>>,
}

impl Associations {
    pub fn get(&self, key: usize) -> Option<Association> {
        match self.first.entry() {
            Some((first_key, association)) if first_key == key => Some(association),
            _ => self.others.as_ref()?.get(&key).copied(),
        }
    }

    /// Returns what the key held.
    pub fn replace(&mut self, key: usize, new: Option<Association>) -> Option<Association> {
        let old = match self.first.entry() {
            Some((first_key, old)) if first_key == key => {
                self.first = Slot::default();
                Some(old)
            }
            _ => self.others.as_mut().and_then(|others| others.remove(&key)),
        };
        match new {
            Some(new) if self.first.value.is_none() => self.first = Slot::new(key, new),
            Some(new) => _ = self.others.get_or_insert_default().insert(key, new),
            None => {}
        }
        old
    }

    /// Each key and its value.
    pub fn iter(&self) -> impl Iterator<Item = (usize, Association)> {
        self.first
            .entry()
            .into_iter()
            .chain(self.others.iter().flat_map(|others| others.iter().map(|(&key, &value)| (key, value))))
    }

    /// The values that the object owns.
    pub fn owned(&self) -> impl Iterator<Item = Object> {
        self.iter().filter(|(_, association)| association.is_owned).map(|(_, association)| association.value)
    }
}
