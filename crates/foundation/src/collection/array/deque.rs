//! Mutable arrays. The objects are in a ring, so a change at either end takes constant time.

use super::{NSMutableArray, beyond_bounds, storable};
use crate::collection::enumeration::{Batch, Request};
use crate::prelude::*;
use std::collections::VecDeque;
use std::mem;
use std::ops::Range;

class!(pub NSDequeArray: NSMutableArray, state = Deque);

#[derive(Default)]
pub struct Deque(pub Guarded<VecDeque<Owned>>);

impl State for Deque {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        self.0.try_read().iter().flat_map(|objects| objects.iter()).for_each(|object| visit(c"element", object));
    }

    #[inline]
    fn empty(&self) {
        self.0.clear()
    }
}

impl Deque {
    #[inline(always)]
    fn len(&self) -> usize {
        self.0.read().len()
    }

    /// Raises unless `index` is below the count plus `slack`. Checking before the write spares a running enumeration.
    #[inline(always)]
    fn check(&self, index: usize, slack: usize, method: &str) {
        let count = self.len();
        if index >= count + slack {
            beyond_bounds(method, index, count);
        }
    }

    #[inline(always)]
    fn at(&self, index: usize, method: &str) -> Unowned {
        let objects = self.0.read();
        Object::unowned(objects.get(index).unwrap_or_else(|| beyond_bounds(method, index, objects.len())))
    }

    /// Replaces `range`, which must be in bounds, moving only the objects between it and the nearer end.
    pub fn splice(&self, range: Range<usize>, new: Vec<Owned>) {
        let mut objects = self.0.write();
        if range.len() == objects.len() {
            let _removed = mem::replace(&mut *objects, new.into());
            return drop(objects);
        }
        let (start, end) = (range.start, range.start + new.len());
        let _removed: Vec<Owned> = objects.drain(range).collect();
        objects.rotate_left(start);
        objects.extend(new);
        objects.rotate_right(end);
        drop(objects);
    }
}

methods!(
    impl NSDequeArray {
        fn init(&self) -> &Self {
            self
        }

        fn count(&self) -> usize {
            self.state().len()
        }

        fn objectAtIndex(&self, index: usize) -> Unowned {
            self.state().at(index, "-[NSMutableArray objectAtIndex:]")
        }

        fn objectAtIndexedSubscript(&self, index: usize) -> Unowned {
            self.state().at(index, "-[NSMutableArray objectAtIndexedSubscript:]")
        }

        fn firstObject(&self) -> Option<Unowned> {
            self.state().0.read().front().map(|object| Object::unowned(object))
        }

        fn lastObject(&self) -> Option<Unowned> {
            self.state().0.read().back().map(|object| Object::unowned(object))
        }

        fn countByEnumeratingWithState_objects_count(&self, batch: *mut Batch, buffer: *mut Id, room: usize) -> usize {
            let request = Request::new(batch, buffer, room, Some(self.state().0.version()));
            let objects = self.state().0.read();
            let (front, back) = objects.as_slices();
            let rest = match request.position().checked_sub(front.len()) {
                None => &front[request.position()..],
                Some(position) => back.get(position..).unwrap_or_default(),
            };
            request.lend(rest)
        }

        fn addObject(&self, object: Option<&Object>) {
            let object = storable(object, "-[NSMutableArray addObject:]").owned();
            self.state().0.write().push_back(object);
        }

        fn insertObject_atIndex(&self, object: Option<&Object>, index: usize) {
            const METHOD: &str = "-[NSMutableArray insertObject:atIndex:]";
            let object = storable(object, METHOD).owned();
            self.state().check(index, 1, METHOD);
            self.state().0.write().insert(index, object);
        }

        fn removeLastObject(&self) {
            let _removed = self.state().0.write().pop_back();
        }

        fn removeObjectAtIndex(&self, index: usize) {
            self.state().check(index, 0, "-[NSMutableArray removeObjectAtIndex:]");
            let objects = &self.state().0;
            let _removed = if index == 0 { objects.write().pop_front() } else { objects.write().remove(index) };
        }

        fn replaceObjectAtIndex_withObject(&self, index: usize, object: Option<&Object>) {
            const METHOD: &str = "-[NSMutableArray replaceObjectAtIndex:withObject:]";
            let object = storable(object, METHOD).owned();
            self.state().check(index, 0, METHOD);
            let _removed = mem::replace(&mut self.state().0.write()[index], object);
        }

        fn exchangeObjectAtIndex_withObjectAtIndex(&self, first: usize, second: usize) {
            self.state().check(first.max(second), 0, "-[NSMutableArray exchangeObjectAtIndex:withObjectAtIndex:]");
            self.state().0.write().swap(first, second);
        }
    }
);
