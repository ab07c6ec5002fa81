//! The built-in sets.

use super::{NSMutableSet, NSSet};
use crate::collection::array::storable;
use crate::collection::enumeration::{Batch, NSEnumerator};
use crate::collection::keyed::{Contents, Fixed, Mutable};
use crate::collection::table::Table;
use crate::prelude::*;

class!(NSFixedSet: NSSet, state = Fixed<()>);
class!(NSHashedSet: NSMutableSet, state = Mutable<()>);

impl NSSet {
    /// An immutable set. Of equal objects, the first is kept.
    pub fn from_vec(objects: Vec<Owned>) -> Owned<Self> {
        let mut table = Table::default();
        for object in objects {
            let hash = object.hash();
            if table.find(hash, &object).is_none() {
                table.push(hash, object, ());
            }
        }
        Self::from_table(table)
    }

    pub(super) fn from_table(table: Table) -> Owned<Self> {
        NSFixedSet::create(Fixed::new(table)).upcast()
    }

    /// A built-in set is read in place. Any other is copied, through its methods.
    #[inline]
    pub fn contents(&self) -> Contents<'_, ()> {
        if let Some(fixed) = self.exactly::<NSFixedSet>() {
            Contents::Fixed(fixed.state().table())
        } else if let Some(hashed) = self.exactly::<NSHashedSet>() {
            Contents::Mutable(&hashed.state().0)
        } else {
            let mut table = Table::default();
            self.objectEnumerator().rest().into_iter().for_each(|object| table.push(object.hash(), object, ()));
            Contents::Copied(table)
        }
    }
}

impl NSMutableSet {
    #[inline]
    pub(super) fn from_table(table: Table) -> Owned<Self> {
        NSHashedSet::create(Mutable(Guarded::new(table))).upcast()
    }
}

impl NSFixedSet {
    #[inline(always)]
    fn get(&self, object: Option<&Object>) -> Option<&Object> {
        self.state().table().find(object?.hash(), object?).map(|entry| &*entry.key)
    }
}

methods!(
    impl NSFixedSet {
        fn count(&self) -> usize {
            self.state().table().len()
        }

        fn member(&self, object: Option<&Object>) -> Option<&Object> {
            self.get(object)
        }

        fn containsObject(&self, object: Option<&Object>) -> bool {
            self.get(object).is_some()
        }

        fn objectEnumerator(&self) -> Owned<NSEnumerator> {
            NSEnumerator::over(self)
        }

        fn copyWithZone(&self, _zone: Zone) -> &Self {
            self
        }

        fn countByEnumeratingWithState_objects_count(&self, batch: *mut Batch, buffer: *mut Id, room: usize) -> usize {
            self.state().enumerate(batch, buffer, room)
        }
    }
);

methods!(
    impl NSHashedSet {
        fn init(&self) -> &Self {
            self
        }

        fn count(&self) -> usize {
            self.state().0.read().len()
        }

        fn member(&self, object: Option<&Object>) -> Option<Unowned> {
            self.state().get(object?, |entry| Object::unowned(&entry.key))
        }

        fn containsObject(&self, object: Option<&Object>) -> bool {
            object.is_some_and(|object| self.state().get(object, |_| ()).is_some())
        }

        fn anyObject(&self) -> Option<Unowned> {
            self.state().0.read().last().map(|entry| Object::unowned(&entry.key))
        }

        fn objectEnumerator(&self) -> Owned<NSEnumerator> {
            NSEnumerator::over(self)
        }

        fn countByEnumeratingWithState_objects_count(&self, batch: *mut Batch, buffer: *mut Id, room: usize) -> usize {
            self.state().enumerate(batch, buffer, room)
        }

        fn addObject(&self, object: Option<&Object>) {
            self.state().add(storable(object, "-[NSMutableSet addObject:]"), ());
        }

        fn removeObject(&self, object: Option<&Object>) {
            self.state().remove(storable(object, "-[NSMutableSet removeObject:]"))
        }

        fn removeAllObjects(&self) {
            self.state().0.clear()
        }
    }
);
