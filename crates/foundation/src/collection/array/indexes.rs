//! The methods of arrays that take or give an index set.

use super::search::Positions;
use super::{IndexBlock, NSArray, NSMutableArray, beyond_bounds};
use crate::collection::index_set::NSIndexSet;
use crate::prelude::*;

impl NSIndexSet {
    /// The indexes. Raises in the name of `method` unless each is below `count`.
    pub fn below(&self, count: usize, method: &str) -> Vec<usize> {
        let ranges = self.ranges();
        if let Some(last) = ranges.last().filter(|last| last.end > count) {
            beyond_bounds(method, last.end - 1, count);
        }
        ranges.into_iter().flatten().collect()
    }

    /// As [`Self::below`], and raises unless there is one index for each of `objects`.
    pub fn one_for_each(&self, objects: &[Owned], count: usize, method: &str) -> Vec<usize> {
        let (given, wanted) = (objects.len(), self.count());
        if given != wanted {
            let fault = format_args!("count of array ({given}) differs from count of index set ({wanted})");
            raise!(NSInvalidArgumentException, "*** {method}: {fault}");
        }
        self.below(count, method)
    }
}

impl NSArray {
    fn all_passing(&self, indexes: impl Positions, options: usize, test: &IndexBlock<bool>) -> Owned<NSIndexSet> {
        let mut found = Vec::new();
        self.walk(indexes, options, |object, index, stop| {
            found.extend(test.call((object, index, stop)).then_some(index))
        });
        NSIndexSet::from_indexes(found)
    }
}

methods!(
    impl NSArray {
        fn objectsAtIndexes(&self, indexes: &NSIndexSet) -> Owned<Self> {
            let indexes = indexes.below(self.count(), "-[NSArray objectsAtIndexes:]");
            Self::from_vec(indexes.into_iter().map(|index| self.objectAtIndex(index)).collect())
        }

        fn enumerateObjectsAtIndexes_options_usingBlock(
            &self,
            indexes: &NSIndexSet,
            options: usize,
            block: &IndexBlock,
        ) {
            let indexes = indexes.below(self.count(), "-[NSArray enumerateObjectsAtIndexes:options:usingBlock:]");
            self.walk(indexes.into_iter(), options, |object, index, stop| block.call((object, index, stop)))
        }

        fn indexOfObjectAtIndexes_options_passingTest(
            &self,
            indexes: &NSIndexSet,
            options: usize,
            test: &IndexBlock<bool>,
        ) -> usize {
            let indexes = indexes.below(self.count(), "-[NSArray indexOfObjectAtIndexes:options:passingTest:]");
            self.first_passing(indexes.into_iter(), options, test)
        }

        fn indexesOfObjectsPassingTest(&self, test: &IndexBlock<bool>) -> Owned<NSIndexSet> {
            self.indexesOfObjectsWithOptions_passingTest(0, test)
        }

        fn indexesOfObjectsWithOptions_passingTest(
            &self,
            options: usize,
            test: &IndexBlock<bool>,
        ) -> Owned<NSIndexSet> {
            self.all_passing(0..self.count(), options, test)
        }

        fn indexesOfObjectsAtIndexes_options_passingTest(
            &self,
            indexes: &NSIndexSet,
            options: usize,
            test: &IndexBlock<bool>,
        ) -> Owned<NSIndexSet> {
            let indexes = indexes.below(self.count(), "-[NSArray indexesOfObjectsAtIndexes:options:passingTest:]");
            self.all_passing(indexes.into_iter(), options, test)
        }
    }
);

methods!(
    impl NSMutableArray {
        fn removeObjectsAtIndexes(&self, indexes: &NSIndexSet) {
            self.remove_each(&indexes.below(self.count(), "-[NSMutableArray removeObjectsAtIndexes:]"))
        }

        fn insertObjects_atIndexes(&self, objects: Option<&NSArray>, indexes: &NSIndexSet) {
            const METHOD: &str = "-[NSMutableArray insertObjects:atIndexes:]";
            let objects = NSArray::objects_of(objects);
            let indexes = indexes.one_for_each(&objects, self.count() + objects.len(), METHOD);
            let (Some(&first), Some(&last)) = (indexes.first(), indexes.last()) else { return };
            let span = first..last + 1 - objects.len();
            let mut old = self.items_in(span.clone().into(), METHOD).into_vec().into_iter();
            let mut merged = Vec::with_capacity(last + 1 - first);
            for (index, object) in indexes.into_iter().zip(objects) {
                merged.extend(old.by_ref().take(index - first - merged.len()));
                merged.push(object);
            }
            self.splice(span, merged)
        }

        fn replaceObjectsAtIndexes_withObjects(&self, indexes: &NSIndexSet, objects: Option<&NSArray>) {
            const METHOD: &str = "-[NSMutableArray replaceObjectsAtIndexes:withObjects:]";
            let objects = NSArray::objects_of(objects);
            for (index, object) in indexes.one_for_each(&objects, self.count(), METHOD).into_iter().zip(&objects) {
                self.replaceObjectAtIndex_withObject(index, Some(object));
            }
        }
    }
);
