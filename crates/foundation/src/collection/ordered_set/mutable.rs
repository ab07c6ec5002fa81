//! `NSMutableOrderedSet`.

use super::NSOrderedSet;
use crate::collection::array::{Comparator, NSArray, beyond_bounds, storable};
use crate::collection::index_set::NSIndexSet;
use crate::collection::set::NSSet;
use crate::prelude::*;

class!(pub NSMutableOrderedSet: NSOrderedSet);

methods!(
    impl Class<NSMutableOrderedSet> {
        fn orderedSetWithCapacity(&self, capacity: usize) -> Owned<NSMutableOrderedSet> {
            self.allocate().initWithCapacity(capacity)
        }
    }
);

impl NSMutableOrderedSet {
    /// Puts `object` in place of the `length` members at `index`, unless it is elsewhere in the set.
    fn put(&self, object: Option<&Object>, index: usize, length: usize, method: &str) {
        let (object, count) = (storable(object, method), self.list().count());
        if index.saturating_add(length) > count {
            beyond_bounds(method, index, count);
        }
        if self.members().index_of(object).is_none_or(|known| length == 1 && known == index) {
            self.members().splice(index..index + length, vec![object.owned()])
        }
    }

    fn keep(&self, is_kept: impl Fn(&Object) -> bool) {
        let objects = NSOrderedSet::objects_of(Some(self));
        self.members().splice(0..objects.len(), objects.into_iter().filter(|object| is_kept(object)).collect())
    }

    fn remove_all(&self, objects: Vec<Owned>) {
        /// Past this, one pass over the set beats a search and a move for each.
        const FEW: usize = 64;
        if objects.len() <= FEW {
            return objects.iter().for_each(|object| self.removeObject(Some(object)));
        }
        let doomed = NSSet::from_vec(objects);
        self.keep(|object| !doomed.containsObject(Some(object)))
    }
}

methods!(
    impl NSMutableOrderedSet {
        fn initWithCapacity(&self, _capacity: usize) -> &Self {
            self
        }

        fn addObject(&self, object: Option<&Object>) {
            self.append(vec![storable(object, "-[NSMutableOrderedSet addObject:]").owned()])
        }

        fn addObjectsFromArray(&self, array: Option<&NSArray>) {
            self.append(NSArray::objects_of(array))
        }

        fn insertObject_atIndex(&self, object: Option<&Object>, index: usize) {
            self.put(object, index, 0, "-[NSMutableOrderedSet insertObject:atIndex:]")
        }

        fn replaceObjectAtIndex_withObject(&self, index: usize, object: Option<&Object>) {
            self.put(object, index, 1, "-[NSMutableOrderedSet replaceObjectAtIndex:withObject:]")
        }

        fn setObject_atIndex(&self, object: Option<&Object>, index: usize) {
            self.put(object, index, (index != self.count()).into(), "-[NSMutableOrderedSet setObject:atIndex:]")
        }

        fn setObject_atIndexedSubscript(&self, object: Option<&Object>, index: usize) {
            self.setObject_atIndex(object, index)
        }

        fn exchangeObjectAtIndex_withObjectAtIndex(&self, first: usize, second: usize) {
            self.members().list.exchangeObjectAtIndex_withObjectAtIndex(first, second)
        }

        fn moveObjectsAtIndexes_toIndex(&self, indexes: &NSIndexSet, index: usize) {
            let (list, moved) = (&self.members().list, self.objectsAtIndexes(indexes));
            let rest = list.count() - moved.count();
            if index > rest {
                beyond_bounds("-[NSMutableOrderedSet moveObjectsAtIndexes:toIndex:]", index, rest);
            }
            list.removeObjectsAtIndexes(indexes);
            list.splice(index..index, moved.items().into_vec())
        }

        fn sortUsingComparator(&self, comparator: &Comparator) {
            self.members().list.sortUsingComparator(comparator);
            // Every hint is now far out, and each search from one would be long.
            self.keep(|_| true)
        }

        fn removeObject(&self, object: Option<&Object>) {
            if let Some(index) = object.and_then(|object| self.members().index_of(object)) {
                self.removeObjectAtIndex(index)
            }
        }

        fn removeObjectAtIndex(&self, index: usize) {
            self.removeObjectsInRange(NSRange { location: index, length: 1 })
        }

        fn removeObjectsInRange(&self, range: NSRange) {
            let range = range.within(self.list().count(), "-[NSMutableOrderedSet removeObjectsInRange:]");
            self.members().splice(range, Vec::new())
        }

        fn removeObjectsAtIndexes(&self, indexes: &NSIndexSet) {
            self.removeObjectsInArray(Some(&self.objectsAtIndexes(indexes)))
        }

        fn removeObjectsInArray(&self, array: Option<&NSArray>) {
            self.remove_all(NSArray::objects_of(array))
        }

        fn removeAllObjects(&self) {
            self.removeObjectsInRange(self.list().whole())
        }

        fn unionSet(&self, other: Option<&NSSet>) {
            self.append(NSSet::objects_of(other))
        }

        fn unionOrderedSet(&self, other: Option<&NSOrderedSet>) {
            self.append(NSOrderedSet::objects_of(other))
        }

        fn minusSet(&self, other: Option<&NSSet>) {
            self.remove_all(NSSet::objects_of(other))
        }

        fn minusOrderedSet(&self, other: Option<&NSOrderedSet>) {
            self.remove_all(NSOrderedSet::objects_of(other))
        }

        fn intersectSet(&self, other: Option<&NSSet>) {
            self.keep(|object| other.is_some_and(|other| other.containsObject(Some(object))))
        }

        fn intersectOrderedSet(&self, other: Option<&NSOrderedSet>) {
            self.keep(|object| other.is_some_and(|other| other.containsObject(Some(object))))
        }
    }
);
