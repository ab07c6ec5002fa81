//! `NSHashTable`: a map whose values are all null.

use super::map::{Map, table_methods};
use super::policy::{Member, Policy, WEAK};
use crate::collection::array::NSArray;
use crate::collection::description::enclosed;
use crate::collection::enumeration::{Batch, FAST_ENUMERATION, NSEnumerator};
use crate::collection::set::NSSet;
use crate::prelude::*;

class!(NSHashTable: NSObject, state = Map, protocols = [COPYING, FAST_ENUMERATION]);
table_methods!(NSHashTable);

methods!(
    impl Class<NSHashTable> {
        fn hashTableWithOptions(&self, options: usize) -> Owned<NSHashTable> {
            self.allocate().initWithOptions_capacity(options, 0)
        }

        fn weakObjectsHashTable(&self) -> Owned<NSHashTable> {
            self.hashTableWithOptions(WEAK)
        }
    }
);

impl NSHashTable {
    /// Calls `visit` with each member that is there now. It may change the table.
    fn each(&self, visit: impl Fn(Id)) {
        self.state().duplicate().collect(|member, _| {
            visit(member.pointer);
            None::<()>
        })
    }
}

methods!(
    impl NSHashTable {
        fn initWithOptions_capacity(&self, options: usize, _capacity: usize) -> &Self {
            self.state().keys.set(Policy::from_options(options));
            self
        }



        fn member(&self, object: Id) -> Id {
            self.state().get(object).map_or(Id::default(), |(member, _)| member.returned())
        }

        fn containsObject(&self, object: Id) -> bool {
            self.state().get(object).is_some()
        }

        fn anyObject(&self) -> Id {
            self.state().any_key().map_or(Id::default(), Member::returned)
        }

        fn allObjects(&self) -> Owned<NSArray> {
            NSArray::from_vec(self.state().collect(|member, _| member.into_object()))
        }

        fn setRepresentation(&self) -> Owned<NSSet> {
            NSSet::from_vec(self.state().collect(|member, _| member.into_object()))
        }

        fn addObject(&self, object: Id) {
            if !object.is_null() {
                self.state().set(object, Id::default())
            }
        }

        fn removeObject(&self, object: Id) {
            self.state().remove(object)
        }



        fn unionHashTable(&self, other: Option<&NSHashTable>) {
            other.into_iter().for_each(|other| other.each(|member| self.addObject(member)))
        }

        fn minusHashTable(&self, other: Option<&NSHashTable>) {
            other.into_iter().for_each(|other| other.each(|member| self.removeObject(member)))
        }

        fn intersectHashTable(&self, other: Option<&NSHashTable>) {
            self.each(|member| {
                if other.is_none_or(|other| !other.containsObject(member)) {
                    self.removeObject(member)
                }
            })
        }

        fn intersectsHashTable(&self, other: Option<&NSHashTable>) -> bool {
            let is_shared = |member: Member, _| other?.containsObject(member.pointer).then_some(());
            !self.state().collect::<(), Vec<()>>(is_shared).is_empty()
        }

        fn isSubsetOfHashTable(&self, other: Option<&NSHashTable>) -> bool {
            other.is_some_and(|other| self.state().is_within(other.state()))
        }

        fn isEqualToHashTable(&self, other: Option<&NSHashTable>) -> bool {
            self.isEqual(other.map(Self::as_object))
        }





        fn objectEnumerator(&self) -> Owned<NSEnumerator> {
            NSEnumerator::over(self)
        }

        fn description(&self) -> Owned<NSString> {
            let line = |at, member, _| format!("[{at}] {member}\n");
            enclosed(self, "NSHashTable {\n", "}\n", || self.state().lines(line))
        }
    }
);
