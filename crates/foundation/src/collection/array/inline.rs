//! Immutable arrays, whose objects follow the array in one allocation.

use super::{NSArray, beyond_bounds};
use crate::collection::enumeration::{Batch, Request};
use crate::prelude::*;
use std::cell::Cell;
use std::{ptr, slice};

class!(pub NSInlineArray: NSArray, state = Inline);

/// How many objects follow. It changes only while the array is being made or destroyed.
#[derive(Default)]
pub struct Inline(Cell<usize>);

impl Inline {
    #[inline(always)]
    fn start(&self) -> *mut Owned {
        ptr::from_ref(self).wrapping_add(1).cast_mut().cast()
    }

    #[inline(always)]
    pub fn objects(&self) -> &[Owned] {
        // SAFETY: the tail follows the state, and holds that many objects.
        unsafe { slice::from_raw_parts(self.start(), self.0.get()) }
    }
}

impl State for Inline {
    // SAFETY: the default count is zero.
    const STARTS_ZEROED: Option<Zeroed> = unsafe { Zeroed::promise() };

    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        self.objects().iter().for_each(|object| visit(c"element", object));
    }

    #[inline]
    fn empty(&self) {
        // SAFETY: with the count at zero, nothing else reads or drops these objects.
        unsafe { ptr::slice_from_raw_parts_mut(self.start(), self.0.take()).drop_in_place() }
    }
}

/// Without a `Drop`, a state is never emptied and never asked for its references.
impl Drop for Inline {
    fn drop(&mut self) {}
}

impl NSInlineArray {
    #[inline]
    pub fn new(objects: impl ExactSizeIterator<Item = Owned>) -> Owned<Self> {
        let count = objects.len();
        let array = Self::create_with_tail(Inline::default(), count * size_of::<Owned>());
        let state = array.state();
        for (index, object) in objects.take(count).enumerate() {
            // SAFETY: the tail has room for `count` objects.
            unsafe { state.start().add(index).write(object) };
            state.0.set(index + 1);
        }
        array
    }

    #[inline(always)]
    fn at(&self, index: usize, method: &str) -> &Object {
        let objects = self.state().objects();
        objects.get(index).unwrap_or_else(|| beyond_bounds(method, index, objects.len()))
    }
}

methods!(
    impl NSInlineArray {
        fn count(&self) -> usize {
            self.state().objects().len()
        }

        fn objectAtIndex(&self, index: usize) -> &Object {
            self.at(index, "-[NSArray objectAtIndex:]")
        }

        fn objectAtIndexedSubscript(&self, index: usize) -> &Object {
            self.at(index, "-[NSArray objectAtIndexedSubscript:]")
        }

        fn copyWithZone(&self, _zone: Zone) -> &Self {
            self
        }

        fn countByEnumeratingWithState_objects_count(&self, batch: *mut Batch, buffer: *mut Id, room: usize) -> usize {
            let request = Request::new(batch, buffer, room, None);
            let rest = self.state().objects().get(request.position()..).unwrap_or_default();
            request.lend(rest)
        }
    }
);
