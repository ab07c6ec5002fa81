//! Making and reading ordered sets.

use super::NSOrderedSet;
use super::mutable::NSMutableOrderedSet;
use crate::collection::array::{Comparator, IndexBlock, NSArray, c_objects};
use crate::collection::enumeration::{Batch, NSEnumerator};
use crate::collection::index_set::NSIndexSet;
use crate::collection::set::NSSet;
use crate::prelude::*;

methods!(
    impl Class<NSOrderedSet> {
        fn orderedSet(&self) -> Owned<NSOrderedSet> {
            self.orderedSetWithArray(None)
        }

        fn orderedSetWithObject(&self, object: Option<&Object>) -> Owned<NSOrderedSet> {
            self.allocate().initWithObject(object)
        }

        fn orderedSetWithObjects(&self, list: ObjectList) -> Owned<NSOrderedSet> {
            self.orderedSetWithArray(Some(&NSArray::from_vec(list.objects().map(Object::owned).collect())))
        }

        fn orderedSetWithObjects_count(&self, objects: *const Option<&Object>, count: usize) -> Owned<NSOrderedSet> {
            self.allocate().initWithObjects_count(objects, count)
        }

        fn orderedSetWithArray(&self, array: Option<&NSArray>) -> Owned<NSOrderedSet> {
            self.allocate().initWithArray(array)
        }

        fn orderedSetWithSet(&self, set: Option<&NSSet>) -> Owned<NSOrderedSet> {
            self.allocate().initWithSet(set)
        }

        fn orderedSetWithOrderedSet(&self, other: Option<&NSOrderedSet>) -> Owned<NSOrderedSet> {
            self.allocate().initWithOrderedSet(other)
        }
    }
);

impl NSOrderedSet {
    fn filled(&self, objects: Vec<Owned>) -> &Self {
        self.append(objects);
        self
    }
}

/// Defines methods that the array of members answers.
macro_rules! from_list {
    ($(fn $name:ident($($parameter:ident: $type:ty),*) $(-> $result:ty)?;)*) => {
        methods!(impl NSOrderedSet {$(
            fn $name(&self $(, $parameter: $type)*) $(-> $result)? {
                self.list().$name($($parameter),*)
            }
        )*});
    };
}

from_list! {
    fn count() -> usize;
    fn hash() -> usize;
    fn objectAtIndex(index: usize) -> Owned;
    fn objectAtIndexedSubscript(index: usize) -> Id;
    fn objectsAtIndexes(indexes: &NSIndexSet) -> Owned<NSArray>;
    fn firstObject() -> Id;
    fn lastObject() -> Id;
    fn objectEnumerator() -> Owned<NSEnumerator>;
    fn reverseObjectEnumerator() -> Owned<NSEnumerator>;
    fn countByEnumeratingWithState_objects_count(batch: *mut Batch, buffer: *mut Id, room: usize) -> usize;
    fn enumerateObjectsUsingBlock(block: &IndexBlock);
    fn enumerateObjectsWithOptions_usingBlock(options: usize, block: &IndexBlock);
    fn indexOfObjectPassingTest(test: &IndexBlock<bool>) -> usize;
    fn indexesOfObjectsPassingTest(test: &IndexBlock<bool>) -> Owned<NSIndexSet>;
    fn sortedArrayUsingComparator(comparator: &Comparator) -> Owned<NSArray>;
}

methods!(
    impl NSOrderedSet {
        fn initWithObject(&self, object: Option<&Object>) -> Owned<Self> {
            self.initWithObjects_count(&raw const object, 1)
        }

        fn initWithObjects(&self, list: ObjectList) -> &Self {
            self.filled(list.objects().map(Object::owned).collect())
        }

        fn initWithObjects_count(&self, objects: *const Option<&Object>, count: usize) -> &Self {
            // SAFETY: the caller passes that many objects.
            let objects = unsafe { c_objects(objects, count, "-[NSOrderedSet initWithObjects:count:]") };
            self.filled(objects.iter().map(|&object| object.owned()).collect())
        }

        fn initWithArray(&self, array: Option<&NSArray>) -> &Self {
            self.filled(NSArray::objects_of(array))
        }

        fn initWithSet(&self, set: Option<&NSSet>) -> &Self {
            self.filled(NSSet::objects_of(set))
        }

        fn initWithOrderedSet(&self, other: Option<&NSOrderedSet>) -> &Self {
            self.filled(Self::objects_of(other))
        }

        fn copyWithZone(&self, _zone: Zone) -> Owned<Self> {
            self.exactly::<Self>().map_or_else(|| class::<Self>().orderedSetWithOrderedSet(Some(self)), Self::owned)
        }

        fn mutableCopyWithZone(&self, _zone: Zone) -> Owned<Self> {
            class::<NSMutableOrderedSet>().orderedSetWithOrderedSet(Some(self))
        }

        fn array(&self) -> Owned<NSArray> {
            NSArray::from_vec(Self::objects_of(Some(self)))
        }

        fn set(&self) -> Owned<NSSet> {
            NSSet::from_vec(Self::objects_of(Some(self)))
        }

        fn reversedOrderedSet(&self) -> Owned<Self> {
            class::<Self>().orderedSetWithArray(Some(&self.reverseObjectEnumerator().allObjects()))
        }

        fn containsObject(&self, object: Option<&Object>) -> bool {
            object.is_some_and(|object| self.members().contains(object))
        }

        fn indexOfObject(&self, object: Option<&Object>) -> usize {
            object.and_then(|object| self.members().index_of(object)).unwrap_or(NOT_FOUND)
        }

        fn isEqual(&self, other: Option<&Object>) -> bool {
            self.isEqualToOrderedSet(other.and_then(Object::downcast))
        }

        fn isEqualToOrderedSet(&self, other: Option<&NSOrderedSet>) -> bool {
            self.list().isEqualToArray(other.map(Self::list))
        }

        fn intersectsSet(&self, other: Option<&NSSet>) -> bool {
            NSSet::objects_of(other).iter().any(|object| self.members().contains(object))
        }

        fn intersectsOrderedSet(&self, other: Option<&NSOrderedSet>) -> bool {
            self.intersectsSet(other.map(Self::set).as_deref())
        }

        fn isSubsetOfSet(&self, other: Option<&NSSet>) -> bool {
            self.set().isSubsetOfSet(other)
        }

        fn isSubsetOfOrderedSet(&self, other: Option<&NSOrderedSet>) -> bool {
            self.isSubsetOfSet(other.map(Self::set).as_deref())
        }
    }
);
