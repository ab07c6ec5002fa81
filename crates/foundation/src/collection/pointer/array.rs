//! `NSPointerArray`.

use super::list::List;
use super::policy::{Member, Policy, STRONG, WEAK};
use crate::collection::array::NSArray;
use crate::collection::enumeration::{Batch, FAST_ENUMERATION};
use crate::prelude::*;

class!(NSPointerArray: NSObject, state = List, protocols = [COPYING, FAST_ENUMERATION]);

methods!(
    impl Class<NSPointerArray> {
        fn pointerArrayWithOptions(&self, options: usize) -> Owned<NSPointerArray> {
            self.allocate().initWithOptions(options)
        }

        fn strongObjectsPointerArray(&self) -> Owned<NSPointerArray> {
            self.pointerArrayWithOptions(STRONG)
        }

        fn weakObjectsPointerArray(&self) -> Owned<NSPointerArray> {
            self.pointerArrayWithOptions(WEAK)
        }
    }
);

methods!(
    impl NSPointerArray {
        fn initWithOptions(&self, options: usize) -> &Self {
            self.state().policy.set(Policy::from_options(options));
            self
        }

        fn copyWithZone(&self, _zone: Zone) -> Owned<Self> {
            Self::create(self.state().duplicate())
        }

        fn count(&self) -> usize {
            self.state().count()
        }

        fn setCount(&self, count: usize) {
            self.state().resize(count)
        }

        fn pointerAtIndex(&self, index: usize) -> *mut c_void {
            self.state().get(index, "-[NSPointerArray pointerAtIndex:]").cast()
        }

        fn addPointer(&self, pointer: *mut c_void) {
            self.state().insert(self.state().count(), pointer.cast(), "-[NSPointerArray addPointer:]")
        }

        fn insertPointer_atIndex(&self, pointer: *mut c_void, index: usize) {
            self.state().insert(index, pointer.cast(), "-[NSPointerArray insertPointer:atIndex:]")
        }

        fn replacePointerAtIndex_withPointer(&self, index: usize, pointer: *mut c_void) {
            self.state().replace(index, pointer.cast(), "-[NSPointerArray replacePointerAtIndex:withPointer:]")
        }

        fn removePointerAtIndex(&self, index: usize) {
            self.state().remove(index, "-[NSPointerArray removePointerAtIndex:]")
        }

        fn compact(&self) {
            self.state().compact()
        }

        fn allObjects(&self) -> Owned<NSArray> {
            NSArray::from_vec(self.state().collect(Member::into_object))
        }

        fn hash(&self) -> usize {
            self.count()
        }

        fn isEqual(&self, other: Option<&Object>) -> bool {
            other.and_then(Object::downcast::<Self>).is_some_and(|other| self.state().equals(other.state()))
        }

        fn countByEnumeratingWithState_objects_count(&self, batch: *mut Batch, buffer: *mut Id, room: usize) -> usize {
            self.state().enumerate(batch, buffer, room)
        }
    }
);
