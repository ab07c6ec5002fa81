//! The public class `NSMutableArray`.

use super::deque::{Deque, NSDequeArray};
use super::{MOST_RESERVED, NSArray, beyond_bounds, storable};
use crate::prelude::*;
use std::ops::Range;

class!(pub NSMutableArray: NSArray);

methods!(
    impl Class<NSMutableArray> {
        fn allocWithZone(&self, _zone: Zone) -> Owned<NSMutableArray> {
            if self.is(class::<NSMutableArray>()) { NSMutableArray::from_vec(Vec::new()) } else { self.instantiate(0) }
        }

        fn arrayWithCapacity(&self, capacity: usize) -> Owned<NSMutableArray> {
            self.allocate().initWithCapacity(capacity)
        }
    }
);

impl NSMutableArray {
    #[inline]
    pub fn from_vec(objects: Vec<Owned>) -> Owned<Self> {
        NSDequeArray::create(Deque(Guarded::new(objects.into()))).upcast()
    }

    /// Replaces `range`, which must be in bounds.
    pub fn splice(&self, range: Range<usize>, new: Vec<Owned>) {
        if let Some(deque) = self.exactly::<NSDequeArray>() {
            return deque.state().splice(range, new);
        }
        let kept = range.len().min(new.len());
        (range.start + kept..range.end).rev().for_each(|index| self.removeObjectAtIndex(index));
        for (index, object) in (range.start..).zip(&new) {
            if index < range.end {
                self.replaceObjectAtIndex_withObject(index, Some(object));
            } else {
                self.insertObject_atIndex(Some(object), index);
            }
        }
    }

    /// Removes the objects at `indexes`, which must rise and be in bounds, in one pass.
    pub fn remove_each(&self, indexes: &[usize]) {
        let (&[first, ..], &[.., last]) = (indexes, indexes) else { return };
        if first == last || self.exactly::<NSDequeArray>().is_none() {
            return indexes.iter().rev().for_each(|&index| self.removeObjectAtIndex(index));
        }
        let (span, mut doomed) = (first..last + 1, indexes.iter().peekable());
        let items = self.items_in(span.clone().into(), "-[NSMutableArray removeObjectsAtIndexes:]");
        let kept = (first..).zip(items.iter()).filter(|(index, _)| doomed.next_if_eq(&index).is_none());
        let kept = kept.map(|(_, object)| object.owned()).collect();
        drop(items);
        self.splice(span, kept);
    }

    pub fn remove_matching(&self, range: NSRange, matches: impl Fn(&Object) -> bool) {
        let items = self.items_in(range, "-[NSMutableArray removeObject:inRange:]");
        let found = (range.location..).zip(items.iter()).filter(|(_, object)| matches(object));
        let indexes: Vec<usize> = found.map(|(index, _)| index).collect();
        drop(items);
        self.remove_each(&indexes);
    }
}

methods!(
    impl NSMutableArray {
        fn initWithCapacity(&self, capacity: usize) -> &Self {
            if let Some(deque) = self.exactly::<NSDequeArray>() {
                deque.state().0.write().reserve(capacity.min(MOST_RESERVED));
            }
            self
        }

        fn insertObject_atIndex(&self, _object: Option<&Object>, _index: usize) {
            self.abstract_method(c"insertObject:atIndex:")
        }

        fn removeObjectAtIndex(&self, _index: usize) {
            self.abstract_method(c"removeObjectAtIndex:")
        }

        fn addObject(&self, object: Option<&Object>) {
            self.insertObject_atIndex(object, self.count())
        }

        fn removeLastObject(&self) {
            self.count().checked_sub(1).into_iter().for_each(|last| self.removeObjectAtIndex(last))
        }

        fn replaceObjectAtIndex_withObject(&self, index: usize, object: Option<&Object>) {
            let object = storable(object, "-[NSMutableArray replaceObjectAtIndex:withObject:]").owned();
            self.removeObjectAtIndex(index);
            self.insertObject_atIndex(Some(&object), index);
        }

        fn setObject_atIndexedSubscript(&self, object: Option<&Object>, index: usize) {
            const METHOD: &str = "-[NSMutableArray setObject:atIndexedSubscript:]";
            let (object, count) = (Some(storable(object, METHOD)), self.count());
            match index.cmp(&count) {
                Ordering::Less => self.replaceObjectAtIndex_withObject(index, object),
                Ordering::Equal => self.addObject(object),
                Ordering::Greater => beyond_bounds(METHOD, index, count),
            }
        }

        fn exchangeObjectAtIndex_withObjectAtIndex(&self, first: usize, second: usize) {
            let objects = [first, second].map(|index| self.objectAtIndex(index));
            self.replaceObjectAtIndex_withObject(first, Some(&objects[1]));
            self.replaceObjectAtIndex_withObject(second, Some(&objects[0]));
        }

        fn addObjectsFromArray(&self, other: Option<&NSArray>) {
            let objects = NSArray::objects_of(other);
            match self.exactly::<NSDequeArray>() {
                Some(deque) => deque.state().0.write().extend(objects),
                None => objects.iter().for_each(|object| self.addObject(Some(object))),
            }
        }

        fn setArray(&self, other: Option<&NSArray>) {
            self.replaceObjectsInRange_withObjectsFromArray(self.whole(), other)
        }

        fn replaceObjectsInRange_withObjectsFromArray(&self, range: NSRange, other: Option<&NSArray>) {
            let new = NSArray::objects_of(other);
            let range = range.within(self.count(), "-[NSMutableArray replaceObjectsInRange:withObjectsFromArray:]");
            self.splice(range, new)
        }

        fn replaceObjectsInRange_withObjectsFromArray_range(&self, range: NSRange, other: &NSArray, part: NSRange) {
            self.replaceObjectsInRange_withObjectsFromArray(range, Some(&other.subarrayWithRange(part)))
        }

        fn removeAllObjects(&self) {
            self.removeObjectsInRange(self.whole())
        }

        fn removeObjectsInRange(&self, range: NSRange) {
            self.splice(range.within(self.count(), "-[NSMutableArray removeObjectsInRange:]"), Vec::new())
        }

        fn removeObject(&self, object: Option<&Object>) {
            self.removeObject_inRange(object, self.whole())
        }

        fn removeObject_inRange(&self, object: Option<&Object>, range: NSRange) {
            self.remove_matching(range, |member| object.is_some_and(|object| object.equals(member)))
        }

        fn removeObjectIdenticalTo(&self, object: Id) {
            self.removeObjectIdenticalTo_inRange(object, self.whole())
        }

        fn removeObjectIdenticalTo_inRange(&self, object: Id, range: NSRange) {
            self.remove_matching(range, |member| member.id() == object)
        }
    }
);
