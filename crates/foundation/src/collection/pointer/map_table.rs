//! `NSMapTable`.

use super::map::{Map, table_methods};
use super::policy::{Member, Policy, STRONG, WEAK};
use crate::collection::description::enclosed;
use crate::collection::dictionary::NSDictionary;
use crate::collection::enumeration::{Batch, FAST_ENUMERATION, NSEnumerator};
use crate::prelude::*;

class!(NSMapTable: NSObject, state = Map, protocols = [COPYING, FAST_ENUMERATION]);
table_methods!(NSMapTable);

methods!(
    impl Class<NSMapTable> {
        fn mapTableWithKeyOptions_valueOptions(&self, keys: usize, values: usize) -> Owned<NSMapTable> {
            self.allocate().initWithKeyOptions_valueOptions_capacity(keys, values, 0)
        }

        fn strongToStrongObjectsMapTable(&self) -> Owned<NSMapTable> {
            self.mapTableWithKeyOptions_valueOptions(STRONG, STRONG)
        }

        fn strongToWeakObjectsMapTable(&self) -> Owned<NSMapTable> {
            self.mapTableWithKeyOptions_valueOptions(STRONG, WEAK)
        }

        fn weakToStrongObjectsMapTable(&self) -> Owned<NSMapTable> {
            self.mapTableWithKeyOptions_valueOptions(WEAK, STRONG)
        }

        fn weakToWeakObjectsMapTable(&self) -> Owned<NSMapTable> {
            self.mapTableWithKeyOptions_valueOptions(WEAK, WEAK)
        }
    }
);

methods!(
    impl NSMapTable {
        fn initWithKeyOptions_valueOptions_capacity(&self, keys: usize, values: usize, _capacity: usize) -> &Self {
            self.state().keys.set(Policy::from_options(keys));
            self.state().values.set(Policy::from_options(values));
            self
        }



        fn objectForKey(&self, key: Id) -> Id {
            self.state().get(key).map_or(Id::default(), |(_, value)| value.returned())
        }

        fn setObject_forKey(&self, object: Id, key: Id) {
            // As on Apple's systems, a nil object or key changes nothing. Zero is a key like any other integer.
            if !object.is_null() && (!key.is_null() || self.state().keys.get().memory == super::Memory::Plain) {
                self.state().set(key, object)
            }
        }

        fn removeObjectForKey(&self, key: Id) {
            self.state().remove(key)
        }



        fn keyEnumerator(&self) -> Owned<NSEnumerator> {
            NSEnumerator::over(self)
        }

        fn objectEnumerator(&self) -> Owned<NSEnumerator> {
            NSEnumerator::over_values(self)
        }

        fn dictionaryRepresentation(&self) -> Owned<NSDictionary> {
            let pairs: Vec<_> = self.state().collect(|key, value: Member| key.into_object().zip(value.into_object()));
            NSDictionary::from_pairs(pairs.iter().map(|(key, value)| (&**key, &**value)))
        }





        fn description(&self) -> Owned<NSString> {
            let line = |at, key, value| format!("[{at}] {key} -> {value}\n");
            enclosed(self, "NSMapTable {\n", "}\n", || self.state().lines(line))
        }
    }
);
