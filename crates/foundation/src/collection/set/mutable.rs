//! The public class `NSMutableSet`.

use super::NSSet;
use crate::collection::array::NSArray;
use crate::collection::table::Table;
use crate::prelude::*;

class!(pub NSMutableSet: NSSet);

methods!(
    impl Class<NSMutableSet> {
        fn allocWithZone(&self, _zone: Zone) -> Owned<NSMutableSet> {
            let is_public = self.is(class::<NSMutableSet>());
            if is_public { NSMutableSet::from_table(Table::default()) } else { self.instantiate(0) }
        }

        fn setWithCapacity(&self, capacity: usize) -> Owned<NSMutableSet> {
            self.allocate().initWithCapacity(capacity)
        }
    }
);

impl NSMutableSet {
    fn add_all(&self, objects: Vec<Owned>) {
        objects.iter().for_each(|object| self.addObject(Some(object)))
    }

    fn remove_all(&self, objects: Vec<Owned>) {
        objects.iter().for_each(|object| self.removeObject(Some(object)))
    }
}

methods!(
    impl NSMutableSet {
        fn initWithCapacity(&self, _capacity: usize) -> &Self {
            self
        }

        fn addObject(&self, _object: Option<&Object>) {
            self.abstract_method(c"addObject:")
        }

        fn removeObject(&self, _object: Option<&Object>) {
            self.abstract_method(c"removeObject:")
        }

        fn addObjectsFromArray(&self, array: Option<&NSArray>) {
            self.add_all(NSArray::objects_of(array))
        }

        fn unionSet(&self, other: Option<&NSSet>) {
            self.add_all(NSSet::objects_of(other))
        }

        fn minusSet(&self, other: Option<&NSSet>) {
            // Going through the smaller set keeps `[few minusSet:many]` quick.
            match other.filter(|other| other.count() > self.count()) {
                Some(larger) => self.remove_all(self.objects_where(|object| larger.containsObject(object))),
                None => self.remove_all(NSSet::objects_of(other)),
            }
        }

        fn intersectSet(&self, other: Option<&NSSet>) {
            self.remove_all(self.objects_where(|object| other.is_none_or(|other| !other.containsObject(object))))
        }

        fn setSet(&self, other: Option<&NSSet>) {
            let objects = NSSet::objects_of(other);
            self.removeAllObjects();
            self.add_all(objects)
        }

        fn removeAllObjects(&self) {
            self.remove_all(self.contents().keys())
        }
    }
);

impl NSSet {
    fn objects_where(&self, test: impl Fn(Option<&Object>) -> bool) -> Vec<Owned> {
        self.contents().keys_passing(self, |object, (), _| test(Some(object)))
    }
}
