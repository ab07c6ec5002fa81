//! `CFArray`. Values are passed on untouched, since with callbacks they need not be objects.

use super::callbacks::{KeyCallbacks, Value, argument, id, required};
use super::{Allocator, CFRange, TypeId};
use crate::collection::pointer::{Callbacks, List, Policy};
use crate::collection::{Batch, NSArray, NSMutableArray, enclosed, sort};
use crate::prelude::*;
use std::ops::Range;

type Applier = Option<extern "C-unwind" fn(Value, *mut c_void)>;
type Comparator = Option<extern "C-unwind" fn(Value, Value, *mut c_void) -> isize>;

plain!(Applier = "^?", Comparator = "^?");

class!(
    /// An array with callbacks other than the standard ones.
    NSCFArray: NSMutableArray, state = List
);

methods!(
    impl NSCFArray {
        fn count(&self) -> usize {
            self.state().count()
        }

        fn objectAtIndex(&self, index: usize) -> Id {
            self.state().get(index, "CFArrayGetValueAtIndex")
        }

        fn insertObject_atIndex(&self, value: Id, index: usize) {
            self.state().insert(index, value, "CFArrayInsertValueAtIndex")
        }

        fn replaceObjectAtIndex_withObject(&self, index: usize, value: Id) {
            self.state().replace(index, value, "CFArraySetValueAtIndex")
        }

        fn removeObjectAtIndex(&self, index: usize) {
            self.state().remove(index, "CFArrayRemoveValueAtIndex")
        }

        fn exchangeObjectAtIndex_withObjectAtIndex(&self, first: usize, second: usize) {
            self.state().exchange(first, second, "CFArrayExchangeValuesAtIndices")
        }

        fn countByEnumeratingWithState_objects_count(&self, batch: *mut Batch, buffer: *mut Id, room: usize) -> usize {
            self.state().enumerate(batch, buffer, room)
        }

        fn isEqual(&self, other: Option<&Object>) -> bool {
            match other.and_then(Object::exactly::<Self>) {
                Some(other) => self.state().equals(other.state()),
                None => self.isEqualToArray(other.and_then(Object::downcast)),
            }
        }

        fn _cfDescription(&self) -> Owned<NSString> {
            let policy = self.state().policy.get();
            let lines = || self.state().collect(|member| Some(format!("    {}\n", policy.describe(member.pointer))));
            enclosed(self, "(\n", ")", lines)
        }
    }
);

methods!(
    impl NSArray {
        fn _cfTypeID(&self) -> usize {
            CFArrayGetTypeID()
        }
    }
);

fn indexes(array: &NSArray, range: CFRange) -> Range<usize> {
    NSRange::from(range).within(array.count(), "CFArray")
}

/// The indexes in `range` at which the array has `value`.
fn matches(array: &NSArray, range: CFRange, value: Value) -> impl DoubleEndedIterator<Item = usize> {
    let policy = array.exactly::<NSCFArray>().map_or(Policy::OBJECTS, |array| array.state().policy.get());
    indexes(array, range).filter(move |&index| policy.are_equal(id(value), array.id_at(index)))
}

functions!(
    fn CFArrayGetTypeID() -> usize {
        TypeId::Array as usize
    }

    fn CFArrayCreate(
        allocator: Allocator,
        values: *const Value,
        count: isize,
        callbacks: *const Callbacks,
    ) -> Owned<NSArray> {
        let array = CFArrayCreateMutable(allocator, count, callbacks);
        // SAFETY: the caller passes that many values.
        unsafe { c_array(values, count as usize) }.iter().for_each(|&value| CFArrayAppendValue(&array, value));
        if array.exactly::<NSCFArray>().is_some() { array.upcast() } else { array.copyWithZone(Zone::default()) }
    }

    fn CFArrayCreateMutable(
        _allocator: Allocator,
        _capacity: isize,
        callbacks: *const Callbacks,
    ) -> Owned<NSMutableArray> {
        match KeyCallbacks::of_values(callbacks) {
            callbacks if callbacks.are_standard() => NSMutableArray::from_vec(Vec::new()),
            callbacks => NSCFArray::create(List::new(callbacks.policy())).upcast(),
        }
    }

    fn CFArrayCreateCopy(allocator: Allocator, array: &NSArray) -> Owned<NSArray> {
        match array.exactly::<NSCFArray>() {
            Some(_) => CFArrayCreateMutableCopy(allocator, 0, array).upcast(),
            None => array.copyWithZone(Zone::default()),
        }
    }

    fn CFArrayCreateMutableCopy(_allocator: Allocator, _capacity: isize, array: &NSArray) -> Owned<NSMutableArray> {
        match array.exactly::<NSCFArray>() {
            Some(array) => NSCFArray::create(array.state().duplicate()).upcast(),
            None => array.mutableCopyWithZone(Zone::default()),
        }
    }

    fn CFArrayGetCount(array: &NSArray) -> isize {
        array.count() as isize
    }

    fn CFArrayGetValueAtIndex(array: &NSArray, index: isize) -> Value {
        array.id_at(index as usize).cast()
    }

    fn CFArrayGetValues(array: &NSArray, range: CFRange, values: *mut Value) {
        array.getObjects_range(values.cast(), range.into())
    }

    fn CFArrayContainsValue(array: &NSArray, range: CFRange, value: Value) -> bool {
        matches(array, range, value).next().is_some()
    }

    fn CFArrayGetCountOfValue(array: &NSArray, range: CFRange, value: Value) -> isize {
        matches(array, range, value).count() as isize
    }

    fn CFArrayGetFirstIndexOfValue(array: &NSArray, range: CFRange, value: Value) -> isize {
        matches(array, range, value).next().map_or(-1, |index| index as isize)
    }

    fn CFArrayGetLastIndexOfValue(array: &NSArray, range: CFRange, value: Value) -> isize {
        matches(array, range, value).next_back().map_or(-1, |index| index as isize)
    }

    fn CFArrayApplyFunction(array: &NSArray, range: CFRange, applier: Applier, context: *mut c_void) {
        let applier = required(applier);
        indexes(array, range).for_each(|index| applier(array.id_at(index).cast(), context))
    }

    fn CFArrayAppendValue(array: &NSMutableArray, value: Value) {
        array.addObject(argument(value))
    }

    fn CFArrayAppendArray(array: &NSMutableArray, other: &NSArray, range: CFRange) {
        indexes(other, range).for_each(|index| CFArrayAppendValue(array, other.id_at(index).cast()))
    }

    fn CFArrayInsertValueAtIndex(array: &NSMutableArray, index: isize, value: Value) {
        array.insertObject_atIndex(argument(value), index as usize)
    }

    fn CFArraySetValueAtIndex(array: &NSMutableArray, index: isize, value: Value) {
        match index == CFArrayGetCount(array) {
            true => CFArrayAppendValue(array, value),
            false => array.replaceObjectAtIndex_withObject(index as usize, argument(value)),
        }
    }

    fn CFArrayExchangeValuesAtIndices(array: &NSMutableArray, first: isize, second: isize) {
        array.exchangeObjectAtIndex_withObjectAtIndex(first as usize, second as usize)
    }

    fn CFArrayRemoveValueAtIndex(array: &NSMutableArray, index: isize) {
        array.removeObjectAtIndex(index as usize)
    }

    fn CFArrayRemoveAllValues(array: &NSMutableArray) {
        array.removeAllObjects()
    }

    fn CFArraySortValues(array: &NSMutableArray, range: CFRange, comparator: Comparator, context: *mut c_void) {
        let (compare, range) = (required(comparator), indexes(array, range));
        // Each value is fetched as it is compared, so a comparator that changes the array never sees a freed one.
        let mut sources = sort(range.clone(), &|first, second| {
            compare(array.id_at(first).cast(), array.id_at(second).cast(), context).cmp(&0)
        });
        // Exchanging along each cycle of the permutation calls no callback.
        for start in range.clone() {
            let mut place = start;
            loop {
                let source = std::mem::replace(&mut sources[place - range.start], place);
                if source == start || source == place {
                    break;
                }
                array.exchangeObjectAtIndex_withObjectAtIndex(place, source);
                place = source;
            }
        }
    }
);
