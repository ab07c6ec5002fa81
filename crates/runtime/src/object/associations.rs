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

/// Most objects have one association, which then takes no allocation.
#[derive(Default)]
pub struct Associations {
    first: Option<(usize, Association)>,
    others: Option<Box<Map<usize, Association>>>,
}

impl Associations {
    pub fn get(&self, key: usize) -> Option<Association> {
        match self.first {
            Some((first_key, association)) if first_key == key => Some(association),
            _ => self.others.as_ref()?.get(&key).copied(),
        }
    }

    /// Returns what the key held.
    pub fn replace(&mut self, key: usize, new: Option<Association>) -> Option<Association> {
        let old = match self.first.take_if(|(first_key, _)| *first_key == key) {
            Some((_, old)) => Some(old),
            None => self.others.as_mut().and_then(|others| others.remove(&key)),
        };
        match new {
            Some(new) if self.first.is_none() => self.first = Some((key, new)),
            Some(new) => _ = self.others.get_or_insert_default().insert(key, new),
            None => {}
        }
        old
    }

    /// Each key and its value.
    pub fn iter(&self) -> impl Iterator<Item = (usize, Association)> {
        self.first
            .into_iter()
            .chain(self.others.iter().flat_map(|others| others.iter().map(|(&key, &value)| (key, value))))
    }

    /// The values that the object owns.
    pub fn owned(&self) -> impl Iterator<Item = Object> {
        self.iter().filter(|(_, association)| association.is_owned).map(|(_, association)| association.value)
    }
}
