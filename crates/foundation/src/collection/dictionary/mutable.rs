//! The public class `NSMutableDictionary`.

use super::NSDictionary;
use super::hashed::Pairs;
use crate::collection::array::{MOST_RESERVED, NSArray};
use crate::prelude::*;

class!(pub NSMutableDictionary: NSDictionary);

methods!(
    impl Class<NSMutableDictionary> {
        fn allocWithZone(&self, _zone: Zone) -> Owned<NSMutableDictionary> {
            let is_public = self.is(class::<NSMutableDictionary>());
            if is_public { NSMutableDictionary::from_table(Pairs::default()) } else { self.instantiate(0) }
        }

        fn dictionaryWithCapacity(&self, capacity: usize) -> Owned<NSMutableDictionary> {
            if self.is(class::<NSMutableDictionary>()) {
                return NSMutableDictionary::from_table(Pairs::with_capacity(capacity.min(MOST_RESERVED)));
            }
            self.allocate().initWithCapacity(capacity)
        }
    }
);

methods!(
    impl NSMutableDictionary {
        fn initWithCapacity(&self, _capacity: usize) -> &Self {
            self
        }

        fn setObject_forKey(&self, _object: Option<&Object>, _key: Option<&Object>) {
            self.abstract_method(c"setObject:forKey:")
        }

        fn removeObjectForKey(&self, _key: Option<&Object>) {
            self.abstract_method(c"removeObjectForKey:")
        }

        fn setObject_forKeyedSubscript(&self, object: Option<&Object>, key: Option<&Object>) {
            if object.is_some() { self.setObject_forKey(object, key) } else { self.removeObjectForKey(key) }
        }

        fn setValue_forKey(&self, value: Option<&Object>, key: Option<&Object>) {
            self.setObject_forKeyedSubscript(value, key)
        }

        fn addEntriesFromDictionary(&self, other: Option<&NSDictionary>) {
            for entry in other.into_iter().flat_map(|other| other.contents().into_table()) {
                self.setObject_forKey(Some(&entry.value), Some(&entry.key));
            }
        }

        fn setDictionary(&self, other: Option<&NSDictionary>) {
            // Emptying this dictionary may free the other, or they may be one.
            let other = other.map(|other| NSDictionary::from_table(other.contents().into_table()));
            self.removeAllObjects();
            self.addEntriesFromDictionary(other.as_deref());
        }

        fn removeAllObjects(&self) {
            self.removeObjectsForKeys(Some(&self.allKeys()))
        }

        fn removeObjectsForKeys(&self, keys: Option<&NSArray>) {
            NSArray::objects_of(keys).iter().for_each(|key| self.removeObjectForKey(Some(key)))
        }
    }
);
