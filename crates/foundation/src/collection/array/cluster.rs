//! The public class `NSArray`: making arrays, copying them, and reading them by index.

use super::deque::{Deque, NSDequeArray};
use super::inline::NSInlineArray;
use super::{NSMutableArray, c_objects};
use crate::collection::enumeration::{Batch, FAST_ENUMERATION, NSEnumerator, Request};
use crate::collection::nesting;
use crate::prelude::*;
use std::iter;
use std::sync::atomic::Ordering::Relaxed;

class!(pub NSArray: NSObject, protocols = [COPYING, MUTABLE_COPYING, FAST_ENUMERATION]);

pub const INIT_WITH_OBJECTS: &str = "-[NSArray initWithObjects:count:]";

impl Class<NSArray> {
    /// An instance of this class.
    #[inline]
    pub fn holding(&self, objects: impl ExactSizeIterator<Item = Owned>) -> Owned<NSArray> {
        if !self.is_built_in() {
            self.allocate().init_holding(objects.collect())
        } else if self.is(class::<NSArray>()) || self.is(class::<NSInlineArray>()) {
            NSInlineArray::new(objects).upcast()
        } else {
            NSDequeArray::create(Deque(Guarded::new(objects.collect()))).upcast()
        }
    }
}

methods!(
    impl Class<NSArray> {
        fn array(&self) -> Owned<NSArray> {
            if self.is_built_in() { self.holding(iter::empty()) } else { self.allocate().init() }
        }

        fn arrayWithObject(&self, object: Option<&Object>) -> Owned<NSArray> {
            self.arrayWithObjects_count(&raw const object, 1)
        }

        fn arrayWithObjects(&self, list: ObjectList) -> Owned<NSArray> {
            self.holding(list.objects().map(Object::owned).collect::<Vec<_>>().into_iter())
        }

        fn arrayWithObjects_count(&self, objects: *const Option<&Object>, count: usize) -> Owned<NSArray> {
            // SAFETY: the caller passes that many objects.
            self.holding(unsafe { c_objects(objects, count, INIT_WITH_OBJECTS) }.iter().map(|&object| object.owned()))
        }

        fn arrayWithArray(&self, array: Option<&NSArray>) -> Owned<NSArray> {
            self.holding(NSArray::objects_of(array).into_iter())
        }
    }
);

impl NSArray {
    /// Every initialiser comes here. A user's subclass is sent `-initWithObjects:count:`.
    fn init_holding(&self, objects: Vec<Owned>) -> Owned<Self> {
        if let Some(deque) = self.exactly::<NSDequeArray>() {
            deque.state().splice(0..deque.count(), objects);
            self.owned()
        } else if self.isa().is_built_in() {
            Self::from_vec(objects)
        } else {
            self.initWithObjects_count(objects.as_ptr().cast(), objects.len())
        }
    }

    /// `-objectAtIndex:`, with the result left as the method gave it.
    pub fn id_at(&self, index: usize) -> Id {
        // SAFETY: that is the method's signature.
        unsafe { send::<Id>(self, sel!(c"objectAtIndex:"), (index,)) }
    }
}

methods!(
    impl NSArray {
        fn init(&self) -> Owned<Self> {
            if self.isa().is_built_in() { self.init_holding(Vec::new()) } else { self.owned() }
        }

        fn initWithObjects_count(&self, objects: *const Option<&Object>, count: usize) -> Owned<Self> {
            // SAFETY: the caller passes that many objects.
            let objects = unsafe { c_objects(objects, count, INIT_WITH_OBJECTS) }.iter().copied();
            if self.isa().is_built_in() {
                self.init_holding(objects.map(Object::owned).collect())
            } else if let Some(mutable) = self.downcast::<NSMutableArray>() {
                let array = mutable.initWithCapacity(count);
                objects.for_each(|object| array.addObject(Some(object)));
                array.upcast()
            } else if count == 0 {
                self.owned()
            } else {
                self.abstract_method(c"initWithObjects:count:")
            }
        }

        fn initWithObjects(&self, list: ObjectList) -> Owned<Self> {
            self.init_holding(list.objects().map(Object::owned).collect())
        }

        fn initWithArray(&self, array: Option<&NSArray>) -> Owned<Self> {
            self.init_holding(Self::objects_of(array))
        }

        fn initWithArray_copyItems(&self, array: Option<&NSArray>, copies: bool) -> Owned<Self> {
            self.init_holding(Self::objects_of(array).into_iter().map(|object| object.copied_if(copies)).collect())
        }

        fn copyWithZone(&self, _zone: Zone) -> Owned<Self> {
            Self::from_vec(self.items().into_vec())
        }

        fn mutableCopyWithZone(&self, _zone: Zone) -> Owned<NSMutableArray> {
            NSMutableArray::from_vec(self.items().into_vec())
        }

        fn count(&self) -> usize {
            self.abstract_method(c"count")
        }

        fn objectAtIndex(&self, _index: usize) -> Unowned {
            self.abstract_method(c"objectAtIndex:")
        }

        fn objectAtIndexedSubscript(&self, index: usize) -> Id {
            self.id_at(index)
        }

        fn firstObject(&self) -> Id {
            if self.count() == 0 { Id::default() } else { self.id_at(0) }
        }

        fn lastObject(&self) -> Id {
            self.count().checked_sub(1).map_or(Id::default(), |last| self.id_at(last))
        }

        fn getObjects_range(&self, buffer: *mut Id, range: NSRange) {
            let range = range.within(self.count(), "-[NSArray getObjects:range:]");
            // SAFETY: the caller's buffer has room for the range.
            for (slot, index) in unsafe { c_buffer(buffer, range.len()) }.iter_mut().zip(range) {
                slot.write(self.id_at(index));
            }
        }

        fn subarrayWithRange(&self, range: NSRange) -> Owned<Self> {
            Self::from_vec(self.items_in(range, "-[NSArray subarrayWithRange:]").into_vec())
        }

        fn arrayByAddingObject(&self, object: Option<&Object>) -> Owned<Self> {
            let object = super::storable(object, "-[NSArray arrayByAddingObject:]");
            Self::from_vec(self.items().iter().chain([object]).map(Object::owned).collect())
        }

        fn arrayByAddingObjectsFromArray(&self, other: Option<&NSArray>) -> Owned<Self> {
            Self::from_vec(self.items().iter().map(Object::owned).chain(Self::objects_of(other)).collect())
        }

        fn hash(&self) -> usize {
            self.count()
        }

        fn isEqual(&self, other: Option<&Object>) -> bool {
            self.isEqualToArray(other.and_then(Object::downcast))
        }

        fn isEqualToArray(&self, other: Option<&NSArray>) -> bool {
            let Some(other) = other.filter(|other| other.count() == self.count()) else { return false };
            self.is(other)
                || nesting::comparing(|| iter::zip(self.items().iter(), other.items().iter()).all(|(a, b)| a.equals(b)))
        }

        fn countByEnumeratingWithState_objects_count(&self, batch: *mut Batch, buffer: *mut Id, room: usize) -> usize {
            let request = Request::new(batch, buffer, room, None);
            let (index, count) = (request.position(), self.count());
            // The loop takes a change in the count as a mutation.
            request.batch.extra[0].store(count, Relaxed);
            request.fill((index < count).then(|| self.id_at(index)))
        }

        fn objectEnumerator(&self) -> Owned<NSEnumerator> {
            NSEnumerator::over(self)
        }

        fn reverseObjectEnumerator(&self) -> Owned<NSEnumerator> {
            NSEnumerator::backwards(self)
        }
    }
);

impl Object {
    /// What `-copyWithZone:` gives, for a collection to hold.
    #[inline]
    pub fn copied(&self) -> Owned {
        if !objarc_abi::object::is_in_memory(self.id()) {
            return self.owned();
        }
        let copy = self.copyWithZone(Zone::default());
        copy.unwrap_or_else(|| raise!(NSInvalidArgumentException, "-[{} copyWithZone:] returned nil", self.isa()))
    }

    pub fn copied_if(&self, copies: bool) -> Owned {
        if copies { self.copied() } else { self.owned() }
    }
}
