//! `NSIndexPath`.

use crate::prelude::*;
use std::hash::BuildHasher;

class!(NSIndexPath: NSObject, state = Indexes, protocols = [COPYING]);

#[derive(Default)]
struct Indexes(Once<Vec<usize>>);

impl State for Indexes {}

impl NSIndexPath {
    fn of(indexes: &[usize]) -> Owned<Self> {
        class::<Self>().indexPathWithIndexes_length(indexes.as_ptr(), indexes.len())
    }

    fn indexes(&self) -> &[usize] {
        self.state().0.get().map_or(&[], Vec::as_slice)
    }
}

methods!(
    impl Class<NSIndexPath> {
        fn indexPathWithIndex(&self, index: usize) -> Owned<NSIndexPath> {
            self.allocate().initWithIndex(index)
        }

        fn indexPathWithIndexes_length(&self, indexes: *const usize, length: usize) -> Owned<NSIndexPath> {
            self.allocate().initWithIndexes_length(indexes, length)
        }
    }
);

methods!(
    impl NSIndexPath {
        fn initWithIndex(&self, index: usize) -> Owned<Self> {
            self.initWithIndexes_length(&index, 1)
        }

        fn initWithIndexes_length(&self, indexes: *const usize, length: usize) -> &Self {
            // SAFETY: the caller passes that many indexes.
            let indexes = unsafe { c_array(indexes, length) };
            self.state().0.get_or_init(|| indexes.to_vec());
            self
        }

        fn length(&self) -> usize {
            self.indexes().len()
        }

        fn indexAtPosition(&self, position: usize) -> usize {
            self.indexes().get(position).copied().unwrap_or(NOT_FOUND)
        }

        fn getIndexes_range(&self, buffer: *mut usize, range: NSRange) {
            // SAFETY: the caller's buffer has room for the range.
            unsafe {
                fill(buffer, &self.indexes()[range.within(self.indexes().len(), "-[NSIndexPath getIndexes:range:]")])
            }
        }

        fn indexPathByAddingIndex(&self, index: usize) -> Owned<Self> {
            Self::of(&[self.indexes(), &[index]].concat())
        }

        fn indexPathByRemovingLastIndex(&self) -> Owned<Self> {
            Self::of(self.indexes().split_last().map_or(&[], |(_, rest)| rest))
        }

        fn compare(&self, other: &NSIndexPath) -> Ordering {
            self.indexes().cmp(other.indexes())
        }

        fn isEqual(&self, other: Option<&Object>) -> bool {
            other.and_then(Object::downcast::<Self>).is_some_and(|other| other.indexes() == self.indexes())
        }

        fn hash(&self) -> usize {
            foldhash::quality::FixedState::default().hash_one(self.indexes()) as usize
        }

        fn copyWithZone(&self, _zone: Zone) -> &Self {
            self
        }

        fn description(&self) -> Owned<NSString> {
            let path: Vec<_> = self.indexes().iter().map(usize::to_string).collect();
            let (length, path) = (path.len(), path.join(" - "));
            NSString::from_utf8(&format!("<{}: {self:p}> {{length = {length}, path = {path}}}", self.class()))
        }
    }
);
