//! The built-in dictionaries.

use super::{NSDictionary, NSMutableDictionary};
use crate::collection::enumeration::{Batch, NSEnumerator};
use crate::collection::keyed::{Contents, Fixed, Mutable};
use crate::collection::table::Table;
use crate::prelude::*;

pub type Pairs = Table<Owned, Owned>;

class!(pub NSFixedDictionary: NSDictionary, state = Fixed<Owned>);
class!(pub NSHashedDictionary: NSMutableDictionary, state = Mutable<Owned>);

impl NSDictionary {
    /// An immutable dictionary, with copies of the keys. Of equal keys, the first is kept.
    pub fn from_pairs<'a>(pairs: impl IntoIterator<Item = (&'a Object, &'a Object)>) -> Owned<Self> {
        Self::from_table(table_of(pairs.into_iter()))
    }

    #[inline]
    pub fn from_table(table: Pairs) -> Owned<Self> {
        NSFixedDictionary::create(Fixed::new(table)).upcast()
    }

    /// A built-in dictionary is read in place. A user's subclass is copied, through its methods.
    #[inline]
    pub fn contents(&self) -> Contents<'_, Owned> {
        if let Some(fixed) = self.exactly::<NSFixedDictionary>() {
            Contents::Fixed(fixed.state().table())
        } else if let Some(hashed) = self.exactly::<NSHashedDictionary>() {
            Contents::Mutable(&hashed.state().0)
        } else {
            let mut table = Table::default();
            for key in self.keyEnumerator().rest() {
                if let Some(value) = self.objectForKey(Some(&key)) {
                    table.push(key.hash(), key, value);
                }
            }
            Contents::Copied(table)
        }
    }
}

#[inline]
fn table_of<'a>(pairs: impl Iterator<Item = (&'a Object, &'a Object)>) -> Pairs {
    let mut table = Table::with_capacity(pairs.size_hint().0);
    for (key, value) in pairs {
        let hash = key.hash();
        if table.find(hash, key).is_none() {
            table.push(hash, key.copied(), value.owned());
        }
    }
    table
}

impl NSMutableDictionary {
    #[inline]
    pub fn from_table(table: Pairs) -> Owned<Self> {
        NSHashedDictionary::create(Mutable(Guarded::new(table))).upcast()
    }
}

impl NSFixedDictionary {
    #[inline(always)]
    fn get(&self, key: &Object) -> Option<&Object> {
        self.state().table().find(key.hash(), key).map(|entry| &*entry.value)
    }
}

methods!(
    impl NSFixedDictionary {
        fn count(&self) -> usize {
            self.state().table().len()
        }

        fn objectForKey(&self, key: Option<&Object>) -> Option<&Object> {
            self.get(key?)
        }

        fn objectForKeyedSubscript(&self, key: Option<&Object>) -> Option<&Object> {
            self.get(key?)
        }

        fn keyEnumerator(&self) -> Owned<NSEnumerator> {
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

impl NSHashedDictionary {
    #[inline(always)]
    fn get(&self, key: &Object) -> Option<Unowned> {
        self.state().get(key, |entry| Object::unowned(&entry.value))
    }

    /// `keep` copies or retains a key that is new.
    #[inline]
    pub fn set(&self, key: &Object, object: &Object, keep: impl FnOnce(&Object) -> Owned) {
        self.state().0.set(key.hash(), |known| key.equals(known), || keep(key), object.owned())
    }
}

#[inline]
fn checked_key<'a>(key: Option<&'a Object>, method: &str) -> &'a Object {
    key.unwrap_or_else(|| raise!(NSInvalidArgumentException, "*** -[NSMutableDictionary {method}]: key cannot be nil"))
}

methods!(
    impl NSHashedDictionary {
        fn init(&self) -> &Self {
            self
        }

        fn count(&self) -> usize {
            self.state().0.read().len()
        }

        fn objectForKey(&self, key: Option<&Object>) -> Option<Unowned> {
            self.get(key?)
        }

        fn objectForKeyedSubscript(&self, key: Option<&Object>) -> Option<Unowned> {
            self.get(key?)
        }

        fn keyEnumerator(&self) -> Owned<NSEnumerator> {
            NSEnumerator::over(self)
        }

        fn countByEnumeratingWithState_objects_count(&self, batch: *mut Batch, buffer: *mut Id, room: usize) -> usize {
            self.state().enumerate(batch, buffer, room)
        }

        fn setObject_forKey(&self, object: Option<&Object>, key: Option<&Object>) {
            let key = checked_key(key, "setObject:forKey:");
            let Some(object) = object else {
                let method = "-[NSMutableDictionary setObject:forKey:]";
                raise!(NSInvalidArgumentException, "*** {method}: object cannot be nil (key: {key})")
            };
            self.set(key, object, Object::copied)
        }

        fn setObject_forKeyedSubscript(&self, object: Option<&Object>, key: Option<&Object>) {
            let key = checked_key(key, "setObject:forKeyedSubscript:");
            match object {
                Some(object) => self.set(key, object, Object::copied),
                None => self.state().remove(key),
            }
        }

        fn removeObjectForKey(&self, key: Option<&Object>) {
            self.state().remove(checked_key(key, "removeObjectForKey:"))
        }

        fn removeAllObjects(&self) {
            self.state().0.clear()
        }
    }
);
