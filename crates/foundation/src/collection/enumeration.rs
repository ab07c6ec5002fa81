//! Fast enumeration, from both sides, and `NSEnumerator`.

use super::NSArray;
use crate::objc::encoding::{Encode, Encoding};
use crate::objc::runtime;
use crate::prelude::*;
use crate::value::NSNull;
use std::cell::Cell;
use std::ptr;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// `NSEnumerationReverse`.
pub const REVERSE: usize = 2;

protocol!(pub FAST_ENUMERATION = c"NSFastEnumeration" {
    fn countByEnumeratingWithState_objects_count(&self, batch: *mut Batch, buffer: *mut Id, room: usize) -> usize;
});

/// `NSFastEnumerationState`. It starts as zeros.
#[derive(Default)]
#[repr(C)]
pub struct Batch {
    pub position: Cell<usize>,
    items: Cell<*const Id>,
    mutations: Cell<*const AtomicUsize>,
    pub extra: [AtomicUsize; 5],
}

impl Encode for Batch {
    const ENCODING: Encoding = Encoding::new("{?=Q^@^Q[5Q]}");
}

/// The collection's side of one call of `-countByEnumeratingWithState:objects:count:`.
pub struct Request<'a> {
    pub batch: &'a Batch,
    buffer: &'a mut [std::mem::MaybeUninit<Id>],
}

impl Request<'_> {
    /// The arguments must be those of the message. `version` is the collection's, if it can change.
    #[inline]
    pub fn new(batch: *mut Batch, buffer: *mut Id, room: usize, version: Option<&AtomicUsize>) -> Self {
        // SAFETY: the message's sender lends its state and its buffer.
        let (batch, buffer) = unsafe { (&c_array(batch, 1)[0], c_buffer(buffer, room)) };
        batch.mutations.set(version.unwrap_or(&batch.extra[0]));
        Self { batch, buffer }
    }

    #[inline]
    pub fn position(&self) -> usize {
        self.batch.position.get()
    }

    /// Answers with the collection's own storage.
    #[inline]
    pub fn lend(self, objects: &[Owned]) -> usize {
        self.answer(objects.as_ptr().cast(), objects.len())
    }

    /// Answers with as many of `objects` as the sender has room for.
    #[inline]
    pub fn fill(self, objects: impl IntoIterator<Item = Id>) -> usize {
        let count = self.buffer.iter_mut().zip(objects).map(|(slot, object)| slot.write(object)).count();
        self.answer(self.buffer.as_ptr().cast(), count)
    }

    /// Answers from an enumerator that `start` makes at the first call. A change in `count` is a mutation.
    pub fn relay(self, count: usize, start: impl FnOnce() -> Owned<NSEnumerator>) -> usize {
        let [seen_count, enumerator, ..] = &self.batch.extra;
        seen_count.store(count, Relaxed);
        if self.position() == 0 {
            enumerator.store(start().into_pool().into_id().expose_provenance(), Relaxed);
        }
        // SAFETY: the pool that was current as the loop began keeps the enumerator.
        let enumerator = unsafe { Object::from_id(ptr::with_exposed_provenance_mut(enumerator.load(Relaxed))) };
        self.fill(enumerator.and_then(next_id))
    }

    #[inline]
    fn answer(&self, items: *const Id, count: usize) -> usize {
        self.batch.items.set(items);
        self.batch.position.set(self.position() + count);
        count
    }
}

fn next_id(enumerator: &Object) -> Option<Id> {
    // SAFETY: that is the signature of `-nextObject`.
    Some(unsafe { send::<Id>(enumerator, sel!(c"nextObject"), ()) }).filter(|object| !object.is_null())
}

#[cold]
pub fn mutated(collection: &Object) -> ! {
    let class = collection.isa();
    raise!(NSGenericException, "*** Collection <{class}: {collection:p}> was mutated while being enumerated.")
}

on_load!(|| {
    extern "C-unwind" fn handler(collection: Id) {
        // SAFETY: a `for`-`in` loop passes its collection.
        mutated(unsafe { Object::from_id(collection) }.unwrap_or(NSNull::shared()))
    }
    // SAFETY: the handler has the right signature.
    unsafe { runtime::objc_setEnumerationMutationHandler(handler) }
});

/// What a `for`-`in` loop keeps. It must stay in one place, and with one collection, from its first use.
#[derive(Default)]
struct Cursor {
    batch: Batch,
    buffer: [Cell<Id>; 16],
    unread: Cell<(usize, usize)>,
    version: Cell<Option<usize>>,
    is_finished: Cell<bool>,
}

impl Cursor {
    fn next(&self, collection: &Object) -> Option<Unowned> {
        if self.is_finished.get() {
            return None;
        }
        if self.unread.get().0 == self.unread.get().1 {
            let (batch, buffer) = (ptr::from_ref(&self.batch).cast_mut(), self.buffer.as_ptr().cast_mut().cast());
            let count = collection.countByEnumeratingWithState_objects_count(batch, buffer, self.buffer.len());
            self.unread.set((0, count));
            self.is_finished.set(count == 0);
        }
        let (index, count) = Some(self.unread.get()).filter(|(index, count)| index < count)?;
        // SAFETY: a collection that gives objects also gives a version, which lasts as long as it does.
        let version = unsafe { (*self.batch.mutations.get()).load(Relaxed) };
        if self.version.get().is_some_and(|first| first != version) {
            mutated(collection);
        }
        self.version.set(Some(version));
        self.unread.set((index + 1, count));
        // SAFETY: the collection has not changed since it gave these items.
        unsafe { Object::from_id(*self.batch.items.get().add(index)) }.map(Object::unowned)
    }
}

class!(pub NSEnumerator: NSObject, protocols = [FAST_ENUMERATION]);

methods!(
    impl NSEnumerator {
        fn nextObject(&self) -> Option<Unowned> {
            self.abstract_method(c"nextObject")
        }

        fn allObjects(&self) -> Owned<NSArray> {
            NSArray::from_vec(self.rest())
        }

        fn countByEnumeratingWithState_objects_count(&self, batch: *mut Batch, buffer: *mut Id, room: usize) -> usize {
            // One at a time, so that a loop that ends early leaves the rest.
            Request::new(batch, buffer, room, None).fill(next_id(self))
        }
    }
);

impl NSEnumerator {
    /// Gives what fast enumeration of `collection` does.
    pub fn over(collection: &Object) -> Owned<Self> {
        Self::walking(collection, Order::Forward)
    }

    /// Gives `-objectForKey:` for each key of `map`.
    pub fn over_values(map: &Object) -> Owned<Self> {
        Self::walking(map, Order::Values)
    }

    /// Goes by `-objectAtIndex:`, so the object just given may be removed.
    pub fn backwards(list: &Object) -> Owned<Self> {
        Self::walking(list, Order::Backward(Cell::new(list.count())))
    }

    fn walking(collection: &Object, order: Order) -> Owned<Self> {
        NSCollectionEnumerator::create(Walk { collection: Some(collection.owned()), order, ..Walk::default() }).upcast()
    }

    pub fn rest(&self) -> Vec<Owned> {
        std::iter::from_fn(|| self.nextObject()).collect()
    }
}

messages!(
    impl Object {
        fn count(&self) -> usize;
    }
);

class!(NSCollectionEnumerator: NSEnumerator, state = Walk);

#[derive(Default)]
struct Walk {
    collection: Option<Owned>,
    order: Order,
    cursor: Cursor,
}

#[derive(Default)]
enum Order {
    #[default]
    Forward,
    Values,
    /// How many objects are left.
    Backward(Cell<usize>),
}

impl State for Walk {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        self.collection.iter().for_each(|collection| visit(c"collection", collection));
    }
}

impl Walk {
    fn next(&self) -> Option<Id> {
        let collection = self.collection.as_deref()?;
        match &self.order {
            Order::Forward => self.cursor.next(collection).map(Unowned::into_id),
            Order::Values => {
                let key = self.cursor.next(collection)?.into_id();
                // SAFETY: that is the signature of `-objectForKey:`.
                Some(unsafe { send::<Id>(collection, sel!(c"objectForKey:"), (key,)) })
            }
            Order::Backward(left) => {
                left.set(left.get().min(collection.count()).checked_sub(1)?);
                // SAFETY: that is the signature of `-objectAtIndex:`.
                Some(unsafe { send::<Id>(collection, sel!(c"objectAtIndex:"), (left.get(),)) })
            }
        }
    }
}

methods!(
    impl NSCollectionEnumerator {
        fn nextObject(&self) -> Id {
            self.state().next().unwrap_or_default()
        }
    }
);
