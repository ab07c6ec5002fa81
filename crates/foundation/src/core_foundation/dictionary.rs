//! `CFDictionary`. Keys and values are passed on untouched, since with callbacks they need not be objects.

use super::callbacks::{KeyCallbacks, Value, argument, id, required};
use super::{Allocator, TypeId};
use crate::collection::pointer::{Callbacks, Map, Memory, Policy};
use crate::collection::{Batch, NSDictionary, NSEnumerator, NSHashedDictionary, NSMutableDictionary, enclosed};
use crate::prelude::*;

type Applier = Option<extern "C-unwind" fn(Value, Value, *mut c_void)>;

plain!(Applier = "^?");

class!(
    /// A dictionary with callbacks other than the standard ones.
    NSCFDictionary: NSMutableDictionary, state = Map
);

methods!(
    impl NSCFDictionary {
        fn count(&self) -> usize {
            self.state().count()
        }

        fn objectForKey(&self, key: Id) -> Id {
            self.state().get(key).map_or(Id::default(), |(_, value)| value.pointer)
        }

        fn keyEnumerator(&self) -> Owned<NSEnumerator> {
            NSEnumerator::over(self)
        }

        fn countByEnumeratingWithState_objects_count(&self, batch: *mut Batch, buffer: *mut Id, room: usize) -> usize {
            self.state().enumerate(batch, buffer, room)
        }

        fn setObject_forKey(&self, object: &Object, key: &Object) {
            // A copy would die at once in a dictionary that does not own its keys.
            let copy = (self.state().keys.get().memory == Memory::Strong).then(|| key.copied());
            self.state().set(copy.as_deref().unwrap_or(key).id(), object.id())
        }

        fn removeObjectForKey(&self, key: Id) {
            self.state().remove(key)
        }

        fn removeAllObjects(&self) {
            self.state().empty()
        }

        fn isEqual(&self, other: Option<&Object>) -> bool {
            match other.and_then(Object::exactly::<Self>) {
                Some(other) => self.state().equals(other.state()),
                None => self.isEqualToDictionary(other.and_then(Object::downcast)),
            }
        }

        fn _cfDescription(&self) -> Owned<NSString> {
            enclosed(self, "{\n", "}", || self.state().lines(|_, key, value| format!("    {key} = {value};\n")))
        }
    }
);

methods!(
    impl NSDictionary {
        fn _cfTypeID(&self) -> usize {
            CFDictionaryGetTypeID()
        }
    }
);

fn get(dictionary: &NSDictionary, key: Value) -> Option<Value> {
    if let Some(dictionary) = dictionary.exactly::<NSCFDictionary>() {
        return Some(dictionary.state().get(id(key))?.1.pointer.cast());
    }
    // SAFETY: that is the signature of `-objectForKey:`.
    let value = unsafe { send::<Id>(dictionary, sel!(c"objectForKey:"), (id(key),)) };
    (!value.is_null()).then_some(value.cast())
}

/// The keys and values, which last until the dictionary changes.
fn pairs(dictionary: &NSDictionary) -> Vec<[Id; 2]> {
    match dictionary.exactly::<NSCFDictionary>() {
        Some(dictionary) => dictionary.state().collect(|key, value| Some([key.pointer, value.pointer])),
        None => dictionary.contents().with(|table| table.iter().map(|it| [it.key.id(), it.value.id()]).collect()),
    }
}

functions!(
    fn CFDictionaryGetTypeID() -> usize {
        TypeId::Dictionary as usize
    }

    fn CFDictionaryCreate(
        allocator: Allocator,
        keys: *const Value,
        values: *const Value,
        count: isize,
        key_callbacks: *const KeyCallbacks,
        value_callbacks: *const Callbacks,
    ) -> Owned<NSDictionary> {
        let dictionary = CFDictionaryCreateMutable(allocator, count, key_callbacks, value_callbacks);
        // SAFETY: the caller passes that many of each.
        let [keys, values] = [keys, values].map(|start| unsafe { c_array(start, count as usize) });
        keys.iter().zip(values).for_each(|(&key, &value)| CFDictionaryAddValue(&dictionary, key, value));
        match dictionary.exactly::<NSCFDictionary>() {
            Some(_) => dictionary.upcast(),
            None => dictionary.copyWithZone(Zone::default()),
        }
    }

    fn CFDictionaryCreateMutable(
        _allocator: Allocator,
        _capacity: isize,
        key_callbacks: *const KeyCallbacks,
        value_callbacks: *const Callbacks,
    ) -> Owned<NSMutableDictionary> {
        let (keys, values) = (KeyCallbacks::of_keys(key_callbacks), KeyCallbacks::of_values(value_callbacks));
        if keys.are_standard() && values.are_standard() {
            return class::<NSMutableDictionary>().dictionaryWithCapacity(0);
        }
        NSCFDictionary::create(Map::new(keys.policy(), values.policy())).upcast()
    }

    fn CFDictionaryCreateCopy(allocator: Allocator, dictionary: &NSDictionary) -> Owned<NSDictionary> {
        match dictionary.exactly::<NSCFDictionary>() {
            Some(_) => CFDictionaryCreateMutableCopy(allocator, 0, dictionary).upcast(),
            None => dictionary.copyWithZone(Zone::default()),
        }
    }

    fn CFDictionaryCreateMutableCopy(
        _allocator: Allocator,
        _capacity: isize,
        dictionary: &NSDictionary,
    ) -> Owned<NSMutableDictionary> {
        match dictionary.exactly::<NSCFDictionary>() {
            Some(dictionary) => NSCFDictionary::create(dictionary.state().duplicate()).upcast(),
            None => dictionary.mutableCopyWithZone(Zone::default()),
        }
    }

    fn CFDictionaryGetCount(dictionary: &NSDictionary) -> isize {
        dictionary.count() as isize
    }

    fn CFDictionaryGetValue(dictionary: &NSDictionary, key: Value) -> Value {
        get(dictionary, key).unwrap_or_default()
    }

    fn CFDictionaryGetValueIfPresent(dictionary: &NSDictionary, key: Value, value: Out<Value>) -> bool {
        get(dictionary, key).map(|found| value.set(found)).is_some()
    }

    fn CFDictionaryContainsKey(dictionary: &NSDictionary, key: Value) -> bool {
        get(dictionary, key).is_some()
    }

    fn CFDictionaryContainsValue(dictionary: &NSDictionary, value: Value) -> bool {
        let policy = dictionary.exactly::<NSCFDictionary>().map_or(Policy::OBJECTS, |it| it.state().values.get());
        let keeper = CFDictionaryCreateCopy(None, dictionary);
        pairs(&keeper).iter().any(|&[_, known]| policy.are_equal(id(value), known))
    }

    fn CFDictionaryGetKeysAndValues(dictionary: &NSDictionary, keys: *mut Value, values: *mut Value) {
        let pairs = pairs(dictionary);
        for (side, start) in [keys, values].into_iter().enumerate().filter(|(_, start)| !start.is_null()) {
            // SAFETY: a buffer that the caller passes has room for every entry.
            for (slot, pair) in unsafe { c_buffer(start, pairs.len()) }.iter_mut().zip(&pairs) {
                slot.write(pair[side].cast());
            }
        }
    }

    fn CFDictionaryApplyFunction(dictionary: &NSDictionary, applier: Applier, context: *mut c_void) {
        // The copy keeps every key and value, whatever the function does to the dictionary.
        let (applier, keeper) = (required(applier), CFDictionaryCreateCopy(None, dictionary));
        pairs(&keeper).into_iter().for_each(|[key, value]| applier(key.cast(), value.cast(), context))
    }

    /// Unlike `-setObject:forKey:`, this does not copy the key.
    fn CFDictionarySetValue(dictionary: &NSMutableDictionary, key: Value, value: Value) {
        if let Some(dictionary) = dictionary.exactly::<NSCFDictionary>() {
            return dictionary.state().set(id(key), id(value));
        }
        match (dictionary.exactly::<NSHashedDictionary>(), argument(key), argument(value)) {
            (Some(dictionary), Some(key), Some(value)) => dictionary.set(key, value, Object::owned),
            (_, key, value) => dictionary.setObject_forKey(value, key),
        }
    }

    fn CFDictionaryAddValue(dictionary: &NSMutableDictionary, key: Value, value: Value) {
        if !CFDictionaryContainsKey(dictionary, key) {
            CFDictionarySetValue(dictionary, key, value)
        }
    }

    fn CFDictionaryReplaceValue(dictionary: &NSMutableDictionary, key: Value, value: Value) {
        if CFDictionaryContainsKey(dictionary, key) {
            CFDictionarySetValue(dictionary, key, value)
        }
    }

    fn CFDictionaryRemoveValue(dictionary: &NSMutableDictionary, key: Value) {
        dictionary.removeObjectForKey(argument(key))
    }

    fn CFDictionaryRemoveAllValues(dictionary: &NSMutableDictionary) {
        dictionary.removeAllObjects()
    }
);
