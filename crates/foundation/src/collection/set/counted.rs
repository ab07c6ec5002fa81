//! `NSCountedSet`.

use super::{NSMutableSet, NSSet};
use crate::collection::array::storable;
use crate::collection::enumeration::{Batch, NSEnumerator};
use crate::collection::keyed::{Mutable, Value};
use crate::prelude::*;

class!(pub NSCountedSet: NSMutableSet, state = Mutable<usize>);

impl Value for usize {}

/// How often `set` holds `object`.
fn times(set: &NSSet, object: &Object) -> usize {
    let plain = || set.containsObject(Some(object)).into();
    set.downcast::<NSCountedSet>().map_or_else(plain, |counted| counted.countForObject(Some(object)))
}

impl NSCountedSet {
    /// Gives each of `objects` the count that `combine` makes of its counts here and in `other`.
    fn recount(&self, objects: Vec<Owned>, other: Option<&NSSet>, combine: fn(usize, usize) -> usize) {
        for object in objects {
            let count = combine(times(self, &object), other.map_or(0, |other| times(other, &object)));
            match count {
                0 => self.state().remove(&object),
                _ => self.state().0.set(object.hash(), |known| object.equals(known), || object.clone(), count),
            }
        }
    }

    fn duplicate(&self) -> Owned<Self> {
        let table = self.state().0.read().clone();
        Self::create(Mutable(Guarded::new(table)))
    }
}

methods!(
    impl NSCountedSet {
        fn initWithSet(&self, other: Option<&NSSet>) -> &Self {
            self.unionSet(other);
            self
        }

        fn copyWithZone(&self, _zone: Zone) -> Owned<Self> {
            self.duplicate()
        }

        fn mutableCopyWithZone(&self, _zone: Zone) -> Owned<Self> {
            self.duplicate()
        }

        fn count(&self) -> usize {
            self.state().0.read().len()
        }

        fn countForObject(&self, object: Option<&Object>) -> usize {
            object.and_then(|object| self.state().get(object, |entry| entry.value)).unwrap_or(0)
        }

        fn member(&self, object: Option<&Object>) -> Option<Unowned> {
            self.state().get(object?, |entry| Object::unowned(&entry.key))
        }

        fn objectEnumerator(&self) -> Owned<NSEnumerator> {
            NSEnumerator::over(self)
        }

        fn countByEnumeratingWithState_objects_count(&self, batch: *mut Batch, buffer: *mut Id, room: usize) -> usize {
            self.state().enumerate(batch, buffer, room)
        }

        fn isEqualToSet(&self, other: Option<&NSSet>) -> bool {
            let Some(other) = other.filter(|other| other.count() == self.count()) else { return false };
            let agrees = || self.state().0.read().iter().all(|entry| entry.value == times(other, &entry.key));
            self.is(other) || crate::collection::nesting::comparing(agrees)
        }

        fn addObject(&self, object: Option<&Object>) {
            if let Some(position) = self.state().add(storable(object, "-[NSCountedSet addObject:]"), 1) {
                *self.state().0.write().value_mut(position) += 1;
            }
        }

        fn removeObject(&self, object: Option<&Object>) {
            let object = storable(object, "-[NSCountedSet removeObject:]").owned();
            self.recount(vec![object], None, |count, _| count.saturating_sub(1))
        }

        fn removeAllObjects(&self) {
            self.state().0.clear()
        }

        fn unionSet(&self, other: Option<&NSSet>) {
            self.recount(NSSet::objects_of(other), other, usize::saturating_add)
        }

        fn minusSet(&self, other: Option<&NSSet>) {
            self.recount(NSSet::objects_of(other), other, usize::saturating_sub)
        }

        fn intersectSet(&self, other: Option<&NSSet>) {
            self.recount(self.contents().keys(), other, usize::min)
        }
    }
);
