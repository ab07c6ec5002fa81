//! Searching arrays, and visiting their objects.

use super::{NSArray, NSMutableArray};
use crate::collection::enumeration::{REVERSE, mutated};
use crate::collection::set::NSSet;
use crate::prelude::*;
use crate::string::Builder;

pub type IndexBlock<R = ()> = Block<(&'static Object, usize, &'static Stop), R>;

/// Indexes that rise.
pub trait Positions: DoubleEndedIterator<Item = usize> {}

impl<T: DoubleEndedIterator<Item = usize>> Positions for T {}

impl NSArray {
    /// Calls `visit` with the objects at `indexes` until it sets its `Stop`.
    ///
    /// It may replace objects, make a last change, or remove objects while going in reverse.
    #[inline]
    pub fn walk(&self, mut indexes: impl Positions, options: usize, mut visit: impl FnMut(&Object, usize, &Stop)) {
        let (_alive, stop, count, is_reverse) = (self.owned(), Stop::default(), self.count(), options & REVERSE != 0);
        while let Some(index) = if is_reverse { indexes.next_back() } else { indexes.next() } {
            if if is_reverse { index >= self.count() } else { count != self.count() } {
                mutated(self);
            }
            visit(&self.objectAtIndex(index), index, &stop);
            if stop.is_set() {
                break;
            }
        }
    }

    pub fn first_passing(&self, indexes: impl Positions, options: usize, test: &IndexBlock<bool>) -> usize {
        let mut found = NOT_FOUND;
        self.walk(indexes, options, |object, index, stop| {
            if test.call((object, index, stop)) {
                found = index;
                stop.set();
            }
        });
        found
    }

    #[inline]
    fn position(&self, range: NSRange, matches: impl Fn(&Object) -> bool) -> usize {
        let found = self.items_in(range, "-[NSArray indexOfObject:inRange:]").iter().position(matches);
        found.map_or(NOT_FOUND, |offset| range.location + offset)
    }
}

methods!(
    impl NSArray {
        fn containsObject(&self, object: Option<&Object>) -> bool {
            self.indexOfObject(object) != NOT_FOUND
        }

        fn indexOfObject(&self, object: Option<&Object>) -> usize {
            self.indexOfObject_inRange(object, self.whole())
        }

        fn indexOfObject_inRange(&self, object: Option<&Object>, range: NSRange) -> usize {
            self.position(range, |member| object.is_some_and(|object| object.equals(member)))
        }

        fn indexOfObjectIdenticalTo(&self, object: Id) -> usize {
            self.indexOfObjectIdenticalTo_inRange(object, self.whole())
        }

        fn indexOfObjectIdenticalTo_inRange(&self, object: Id, range: NSRange) -> usize {
            self.position(range, |member| member.id() == object)
        }

        fn firstObjectCommonWithArray(&self, other: Option<&NSArray>) -> Option<Owned> {
            let other = NSSet::from_vec(Self::objects_of(other));
            self.items().iter().find(|object| other.containsObject(Some(object))).map(Object::owned)
        }

        fn indexOfObjectPassingTest(&self, test: &IndexBlock<bool>) -> usize {
            self.indexOfObjectWithOptions_passingTest(0, test)
        }

        fn indexOfObjectWithOptions_passingTest(&self, options: usize, test: &IndexBlock<bool>) -> usize {
            self.first_passing(0..self.count(), options, test)
        }

        fn enumerateObjectsUsingBlock(&self, block: &IndexBlock) {
            self.enumerateObjectsWithOptions_usingBlock(0, block)
        }

        fn enumerateObjectsWithOptions_usingBlock(&self, options: usize, block: &IndexBlock) {
            self.walk(0..self.count(), options, |object, index, stop| block.call((object, index, stop)))
        }

        fn makeObjectsPerformSelector(&self, selector: Sel) {
            self.makeObjectsPerformSelector_withObject(selector, Id::default())
        }

        /// The objects are those there at the start, since each often answers by removing itself.
        fn makeObjectsPerformSelector_withObject(&self, selector: Sel, argument: Id) {
            for object in self.items().into_vec() {
                // SAFETY: the caller names a method that takes at most an object. Any result is ignored.
                unsafe { send::<()>(&object, selector, (argument,)) }
            }
        }

        fn componentsJoinedByString(&self, separator: Option<&NSString>) -> Owned<NSString> {
            let (mut joined, separator) = (Builder::default(), separator.unwrap_or(ns!("")).frozen());
            let separator = separator.text();
            for (index, object) in self.items().iter().enumerate() {
                if index > 0 {
                    joined.push(separator.units());
                }
                match object.downcast::<NSString>() {
                    Some(string) => joined.push(string.text().units()),
                    None => joined.push(object.shown().text().units()),
                }
            }
            joined.finish()
        }
    }
);

methods!(
    impl NSMutableArray {
        fn removeObjectsInArray(&self, other: Option<&NSArray>) {
            /// Searching a few objects is as quick as hashing, and serves a class that overrides only `-isEqual:`.
            const FEW: usize = 16;
            let doomed = NSArray::objects_of(other);
            if doomed.len() <= FEW {
                return self.remove_matching(self.whole(), |member| doomed.iter().any(|object| object.equals(member)));
            }
            let doomed = NSSet::from_vec(doomed);
            self.remove_matching(self.whole(), |member| doomed.containsObject(Some(member)))
        }
    }
);
