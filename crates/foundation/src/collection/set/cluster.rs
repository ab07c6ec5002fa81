//! The public class `NSSet`.

use super::NSMutableSet;
use crate::collection::array::{NSArray, c_objects, storable};
use crate::collection::enumeration::{Batch, FAST_ENUMERATION, NSEnumerator, Request};
use crate::collection::nesting;
use crate::prelude::*;

class!(pub NSSet: NSObject, protocols = [COPYING, MUTABLE_COPYING, FAST_ENUMERATION]);

type MemberBlock<R = ()> = Block<(&'static Object, &'static Stop), R>;

methods!(
    impl Class<NSSet> {
        fn set(&self) -> Owned<NSSet> {
            self.allocate().init()
        }

        fn setWithObject(&self, object: Option<&Object>) -> Owned<NSSet> {
            self.setWithObjects_count(&raw const object, 1)
        }

        fn setWithObjects(&self, list: ObjectList) -> Owned<NSSet> {
            self.allocate().init_with(list.objects().map(Object::owned).collect())
        }

        fn setWithObjects_count(&self, objects: *const Option<&Object>, count: usize) -> Owned<NSSet> {
            self.allocate().initWithObjects_count(objects, count)
        }

        fn setWithArray(&self, array: Option<&NSArray>) -> Owned<NSSet> {
            self.allocate().initWithArray(array)
        }

        fn setWithSet(&self, other: Option<&NSSet>) -> Owned<NSSet> {
            self.allocate().initWithSet(other)
        }
    }
);

impl NSSet {
    fn init_with(&self, objects: Vec<Owned>) -> Owned<Self> {
        self.initWithObjects_count(objects.as_ptr().cast(), objects.len())
    }

    /// The objects of an argument for which nil means none.
    pub fn objects_of(set: Option<&Self>) -> Vec<Owned> {
        set.map(|set| set.contents().keys()).unwrap_or_default()
    }

    fn adding(&self, objects: Vec<Owned>) -> Owned<Self> {
        let union = NSMutableSet::from_table(self.contents().into_table());
        objects.iter().for_each(|object| union.addObject(Some(object)));
        Self::from_table(union.contents().into_table())
    }

    fn any(&self, test: impl Fn(Option<&Object>) -> bool) -> bool {
        self.contents().with(|table| table.iter().any(|entry| test(Some(&entry.key))))
    }
}

methods!(
    impl NSSet {
        fn init(&self) -> Owned<Self> {
            self.exactly::<Self>().map_or_else(|| self.owned(), |_| Self::from_vec(Vec::new()))
        }

        fn initWithObjects_count(&self, objects: *const Option<&Object>, count: usize) -> Owned<Self> {
            // SAFETY: the caller passes that many objects.
            let objects = unsafe { c_objects(objects, count, "-[NSSet initWithObjects:count:]") }.iter().copied();
            if let Some(mutable) = self.downcast::<NSMutableSet>() {
                let set = mutable.initWithCapacity(count);
                objects.for_each(|object| set.addObject(Some(object)));
                set.upcast()
            } else if self.isa().is_built_in() {
                Self::from_vec(objects.map(Object::owned).collect())
            } else if count == 0 {
                self.owned()
            } else {
                self.abstract_method(c"initWithObjects:count:")
            }
        }

        fn initWithObjects(&self, list: ObjectList) -> Owned<Self> {
            self.init_with(list.objects().map(Object::owned).collect())
        }

        fn initWithArray(&self, array: Option<&NSArray>) -> Owned<Self> {
            self.init_with(NSArray::objects_of(array))
        }

        fn initWithSet(&self, other: Option<&NSSet>) -> Owned<Self> {
            self.init_with(Self::objects_of(other))
        }

        fn initWithSet_copyItems(&self, other: Option<&NSSet>, copies: bool) -> Owned<Self> {
            self.init_with(Self::objects_of(other).iter().map(|object| object.copied_if(copies)).collect())
        }

        fn copyWithZone(&self, _zone: Zone) -> Owned<Self> {
            Self::from_table(self.contents().into_table())
        }

        fn mutableCopyWithZone(&self, _zone: Zone) -> Owned<NSMutableSet> {
            NSMutableSet::from_table(self.contents().into_table())
        }

        fn count(&self) -> usize {
            self.abstract_method(c"count")
        }

        fn member(&self, _object: Option<&Object>) -> Option<Unowned> {
            self.abstract_method(c"member:")
        }

        fn objectEnumerator(&self) -> Owned<NSEnumerator> {
            self.abstract_method(c"objectEnumerator")
        }

        fn containsObject(&self, object: Option<&Object>) -> bool {
            object.is_some() && self.member(object).is_some()
        }

        fn anyObject(&self) -> Option<Owned> {
            self.objectEnumerator().nextObject()
        }

        fn allObjects(&self) -> Owned<NSArray> {
            NSArray::from_vec(self.contents().keys())
        }

        fn setByAddingObject(&self, object: Option<&Object>) -> Owned<Self> {
            self.adding(vec![storable(object, "-[NSSet setByAddingObject:]").owned()])
        }

        fn setByAddingObjectsFromSet(&self, other: Option<&NSSet>) -> Owned<Self> {
            self.adding(Self::objects_of(other))
        }

        fn setByAddingObjectsFromArray(&self, array: Option<&NSArray>) -> Owned<Self> {
            self.adding(NSArray::objects_of(array))
        }

        fn intersectsSet(&self, other: Option<&NSSet>) -> bool {
            let Some(other) = other else { return false };
            let (smaller, larger) = if self.count() <= other.count() { (self, other) } else { (other, self) };
            smaller.any(|object| larger.containsObject(object))
        }

        fn isSubsetOfSet(&self, other: Option<&NSSet>) -> bool {
            !self.any(|object| other.is_none_or(|other| !other.containsObject(object)))
        }

        fn hash(&self) -> usize {
            self.count()
        }

        fn isEqual(&self, other: Option<&Object>) -> bool {
            self.isEqualToSet(other.and_then(Object::downcast))
        }

        fn isEqualToSet(&self, other: Option<&NSSet>) -> bool {
            let Some(other) = other.filter(|other| other.count() == self.count()) else { return false };
            self.is(other) || nesting::comparing(|| self.isSubsetOfSet(Some(other)))
        }

        fn countByEnumeratingWithState_objects_count(&self, batch: *mut Batch, buffer: *mut Id, room: usize) -> usize {
            Request::new(batch, buffer, room, None).relay(self.count(), || self.objectEnumerator())
        }

        fn enumerateObjectsUsingBlock(&self, block: &MemberBlock) {
            self.enumerateObjectsWithOptions_usingBlock(0, block)
        }

        fn enumerateObjectsWithOptions_usingBlock(&self, _options: usize, block: &MemberBlock) {
            self.contents().walk(self, |object, (), stop| block.call((object, stop)))
        }

        fn objectsPassingTest(&self, test: &MemberBlock<bool>) -> Owned<Self> {
            self.objectsWithOptions_passingTest(0, test)
        }

        fn objectsWithOptions_passingTest(&self, _options: usize, test: &MemberBlock<bool>) -> Owned<Self> {
            Self::from_vec(self.contents().keys_passing(self, |object, (), stop| test.call((object, stop))))
        }

        fn makeObjectsPerformSelector(&self, selector: Sel) {
            self.allObjects().makeObjectsPerformSelector(selector)
        }

        fn makeObjectsPerformSelector_withObject(&self, selector: Sel, argument: Id) {
            self.allObjects().makeObjectsPerformSelector_withObject(selector, argument)
        }
    }
);
