//! The public class `NSDictionary`.

use super::NSMutableDictionary;
use super::hashed::Pairs;
use crate::collection::array::{Comparator, NSArray, by_selector, c_objects, sort};
use crate::collection::enumeration::{Batch, FAST_ENUMERATION, NSEnumerator, Request};
use crate::collection::nesting;
use crate::collection::set::NSSet;
use crate::collection::table::Entry;
use crate::prelude::*;
use std::iter;

class!(pub NSDictionary: NSObject, protocols = [COPYING, MUTABLE_COPYING, FAST_ENUMERATION]);

type Objects<'a> = *const Option<&'a Object>;
type PairBlock<R = ()> = Block<(&'static Object, &'static Object, &'static Stop), R>;

const INIT_WITH_OBJECTS: &str = "-[NSDictionary initWithObjects:forKeys:count:]";

/// The keys and the objects of a list in which they alternate, an object first.
fn unzip(list: ObjectList<'_>) -> (Vec<&Object>, Vec<&Object>) {
    let mut rest = list.objects();
    let pairs = iter::from_fn(|| {
        let object = rest.next()?;
        let key = rest.next().unwrap_or_else(|| {
            let method = "-[NSDictionary initWithObjectsAndKeys:]";
            raise!(NSInvalidArgumentException, "*** {method}: second object of each pair must be non-nil")
        });
        Some((key, object))
    });
    pairs.unzip()
}

methods!(
    impl Class<NSDictionary> {
        fn dictionary(&self) -> Owned<NSDictionary> {
            if self.is(class::<NSMutableDictionary>()) {
                return NSMutableDictionary::from_table(Pairs::default()).upcast();
            }
            self.allocate().init()
        }

        fn dictionaryWithObject_forKey(&self, object: Option<&Object>, key: Option<&Object>) -> Owned<NSDictionary> {
            self.dictionaryWithObjects_forKeys_count(&raw const object, &raw const key, 1)
        }

        fn dictionaryWithObjects_forKeys_count(
            &self,
            objects: Objects,
            keys: Objects,
            count: usize,
        ) -> Owned<NSDictionary> {
            if !self.is(class::<NSDictionary>()) {
                return self.allocate().initWithObjects_forKeys_count(objects, keys, count);
            }
            // SAFETY: the caller passes that many of each.
            NSDictionary::from_pairs(unsafe { c_pairs(objects, keys, count) })
        }

        fn dictionaryWithObjects_forKeys(
            &self,
            objects: Option<&NSArray>,
            keys: Option<&NSArray>,
        ) -> Owned<NSDictionary> {
            self.allocate().initWithObjects_forKeys(objects, keys)
        }

        fn dictionaryWithObjectsAndKeys(&self, list: ObjectList) -> Owned<NSDictionary> {
            let (keys, objects) = unzip(list);
            self.allocate().init_with(&keys, &objects)
        }

        fn dictionaryWithDictionary(&self, other: Option<&NSDictionary>) -> Owned<NSDictionary> {
            self.allocate().initWithDictionary(other)
        }
    }
);

/// # Safety
/// Each C array must hold `count` objects.
#[inline]
unsafe fn c_pairs<'a>(
    objects: Objects<'a>,
    keys: Objects<'a>,
    count: usize,
) -> impl Iterator<Item = (&'a Object, &'a Object)> {
    // SAFETY: the caller's promise.
    let [keys, objects] = [keys, objects].map(|start| unsafe { c_objects(start, count, INIT_WITH_OBJECTS) });
    iter::zip(keys.iter().copied(), objects.iter().copied())
}

impl NSDictionary {
    fn init_with(&self, keys: &[&Object], objects: &[&Object]) -> Owned<Self> {
        let (count, key_count) = (objects.len(), keys.len());
        if count != key_count {
            let fault = format_args!("count of objects ({count}) differs from count of keys ({key_count})");
            raise!(NSInvalidArgumentException, "*** -[NSDictionary initWithObjects:forKeys:]: {fault}");
        }
        self.initWithObjects_forKeys_count(objects.as_ptr().cast(), keys.as_ptr().cast(), count)
    }

    fn keys_by_value(&self, compare: impl Fn(&Object, &Object) -> Ordering) -> Owned<NSArray> {
        let table = self.contents().into_table();
        let positions = sort(0..table.len(), &|first, second| compare(&table[first].value, &table[second].value));
        NSArray::from_vec(positions.into_iter().map(|position| table[position].key.clone()).collect())
    }
}

methods!(
    impl NSDictionary {
        fn init(&self) -> Owned<Self> {
            if self.isa().is_built_in() { self.init_with(&[], &[]) } else { self.owned() }
        }

        fn initWithObjects_forKeys_count(&self, objects: Objects, keys: Objects, count: usize) -> Owned<Self> {
            // SAFETY: the caller passes that many of each.
            let pairs = unsafe { c_pairs(objects, keys, count) };
            if let Some(mutable) = self.downcast::<NSMutableDictionary>() {
                let dictionary = mutable.initWithCapacity(count);
                pairs.for_each(|(key, object)| dictionary.setObject_forKey(Some(object), Some(key)));
                dictionary.upcast()
            } else if self.isa().is_built_in() {
                Self::from_pairs(pairs)
            } else if count == 0 {
                self.owned()
            } else {
                self.abstract_method(c"initWithObjects:forKeys:count:")
            }
        }

        fn initWithObjects_forKeys(&self, objects: Option<&NSArray>, keys: Option<&NSArray>) -> Owned<Self> {
            let [keys, objects] = [keys, objects].map(NSArray::objects_of);
            self.init_with(Owned::borrow_all(&keys), Owned::borrow_all(&objects))
        }

        fn initWithObjectsAndKeys(&self, list: ObjectList) -> Owned<Self> {
            let (keys, objects) = unzip(list);
            self.init_with(&keys, &objects)
        }

        fn initWithDictionary(&self, other: Option<&NSDictionary>) -> Owned<Self> {
            self.initWithDictionary_copyItems(other, false)
        }

        fn initWithDictionary_copyItems(&self, other: Option<&NSDictionary>, copies: bool) -> Owned<Self> {
            let entries = other.into_iter().flat_map(|other| other.contents().into_table());
            let (keys, objects): (Vec<_>, Vec<_>) =
                entries.map(|entry| (entry.key, entry.value.copied_if(copies))).unzip();
            self.init_with(Owned::borrow_all(&keys), Owned::borrow_all(&objects))
        }

        fn copyWithZone(&self, _zone: Zone) -> Owned<Self> {
            Self::from_table(self.contents().into_table())
        }

        fn mutableCopyWithZone(&self, _zone: Zone) -> Owned<NSMutableDictionary> {
            NSMutableDictionary::from_table(self.contents().into_table())
        }

        fn count(&self) -> usize {
            self.abstract_method(c"count")
        }

        fn objectForKey(&self, _key: Option<&Object>) -> Option<Unowned> {
            self.abstract_method(c"objectForKey:")
        }

        fn keyEnumerator(&self) -> Owned<NSEnumerator> {
            self.abstract_method(c"keyEnumerator")
        }

        fn objectForKeyedSubscript(&self, key: Option<&Object>) -> Option<Owned> {
            self.objectForKey(key)
        }

        fn allKeys(&self) -> Owned<NSArray> {
            NSArray::from_vec(self.contents().keys())
        }

        fn allValues(&self) -> Owned<NSArray> {
            NSArray::from_vec(self.contents().with(|table| table.iter().map(|entry| entry.value.clone()).collect()))
        }

        fn allKeysForObject(&self, object: Option<&Object>) -> Owned<NSArray> {
            let is_wanted = |value: &Object| object.is_some_and(|object| object.equals(value));
            NSArray::from_vec(self.contents().keys_passing(self, |_, value, _| is_wanted(value)))
        }

        fn objectsForKeys_notFoundMarker(&self, keys: Option<&NSArray>, marker: &Object) -> Owned<NSArray> {
            let find = |key: &Owned| self.objectForKey(Some(key)).unwrap_or_else(|| marker.owned());
            NSArray::from_vec(NSArray::objects_of(keys).iter().map(find).collect())
        }

        fn getObjects_andKeys_count(&self, objects: *mut Id, keys: *mut Id, count: usize) {
            let fill = |start: *mut Id, array: Owned<NSArray>| {
                if !start.is_null() {
                    array.getObjects_range(start, (0..count.min(array.count())).into());
                }
            };
            fill(objects, self.allValues());
            fill(keys, self.allKeys());
        }

        fn objectEnumerator(&self) -> Owned<NSEnumerator> {
            NSEnumerator::over_values(self)
        }

        fn countByEnumeratingWithState_objects_count(&self, batch: *mut Batch, buffer: *mut Id, room: usize) -> usize {
            Request::new(batch, buffer, room, None).relay(self.count(), || self.keyEnumerator())
        }

        fn enumerateKeysAndObjectsUsingBlock(&self, block: &PairBlock) {
            self.enumerateKeysAndObjectsWithOptions_usingBlock(0, block)
        }

        fn enumerateKeysAndObjectsWithOptions_usingBlock(&self, _options: usize, block: &PairBlock) {
            self.contents().walk(self, |key, value, stop| block.call((key, value, stop)))
        }

        fn keysOfEntriesPassingTest(&self, test: &PairBlock<bool>) -> Owned<NSSet> {
            self.keysOfEntriesWithOptions_passingTest(0, test)
        }

        fn keysOfEntriesWithOptions_passingTest(&self, _options: usize, test: &PairBlock<bool>) -> Owned<NSSet> {
            NSSet::from_vec(self.contents().keys_passing(self, |key, value, stop| test.call((key, value, stop))))
        }

        fn keysSortedByValueUsingSelector(&self, selector: Sel) -> Owned<NSArray> {
            self.keys_by_value(by_selector(selector))
        }

        fn keysSortedByValueUsingComparator(&self, comparator: &Comparator) -> Owned<NSArray> {
            self.keys_by_value(|first, second| comparator.call((first, second)))
        }

        fn keysSortedByValueWithOptions_usingComparator(
            &self,
            _options: usize,
            comparator: &Comparator,
        ) -> Owned<NSArray> {
            self.keysSortedByValueUsingComparator(comparator)
        }

        fn hash(&self) -> usize {
            self.count()
        }

        fn isEqual(&self, other: Option<&Object>) -> bool {
            self.isEqualToDictionary(other.and_then(Object::downcast))
        }

        fn isEqualToDictionary(&self, other: Option<&NSDictionary>) -> bool {
            let Some(other) = other.filter(|other| other.count() == self.count()) else { return false };
            let agrees = |entry: &Entry<Owned, Owned>| {
                other.objectForKey(Some(&entry.key)).is_some_and(|found| entry.value.equals(&found))
            };
            self.is(other) || nesting::comparing(|| self.contents().with(|table| table.iter().all(agrees)))
        }
    }
);
