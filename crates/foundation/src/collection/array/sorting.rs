//! Sorting arrays, and searching sorted ones.

use super::{NSArray, NSMutableArray};
use crate::prelude::*;
use std::ops::Range;

pub type Comparator = Block<(&'static Object, &'static Object), Ordering>;
type Function = Option<extern "C-unwind" fn(Id, Id, *mut c_void) -> isize>;

plain!(Function = "^?");

/// `NSBinarySearchingOptions`.
const FIRST_EQUAL: usize = 1 << 8;
const LAST_EQUAL: usize = 1 << 9;
const INSERTION_INDEX: usize = 1 << 10;

/// A stable sort. Whatever `compare` answers or throws, `items` ends as some order of the same items.
///
/// The standard library's sorts may panic on a comparison that contradicts itself. Each pair of types that this is
/// used with adds 40 KB to a program, so most callers go through [`sort`].
#[inline]
fn sort_inline<T: Copy>(items: &mut [T], compare: impl Fn(T, T) -> Ordering) {
    // As on Apple's systems, only "descending" counts. So a comparator that answers `a > b` works.
    glidesort::sort_by(items, |&later, &earlier| compare(earlier, later).reverse())
}

/// The positions in `range`, in the stable order that `compare` gives them.
#[inline(never)]
pub fn sort(range: Range<usize>, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut positions: Vec<usize> = range.collect();
    sort_inline(&mut positions, compare);
    positions
}

pub fn by_block(comparator: &Comparator) -> impl Fn(&Object, &Object) -> Ordering {
    |first, second| comparator.call((first, second))
}

pub fn by_selector(selector: Sel) -> impl Fn(&Object, &Object) -> Ordering {
    // SAFETY: the caller names a method that compares.
    move |first, second| unsafe { send::<Ordering>(first, selector, (second,)) }
}

fn by_function(function: Function, context: *mut c_void) -> impl Fn(&Object, &Object) -> Ordering {
    let function = function.unwrap_or_else(|| raise!(NSInvalidArgumentException, "the sort's function is NULL"));
    move |first, second| function(first.id(), second.id(), context).cmp(&0)
}

impl NSArray {
    /// The array cannot change meanwhile.
    #[inline]
    fn sorted(&self, compare: impl Fn(&Object, &Object) -> Ordering) -> Vec<Owned> {
        let _alive = self.owned();
        let items = self.items();
        let mut order: Vec<&Object> = items.iter().collect();
        sort_inline(&mut order, compare);
        order.into_iter().map(Object::owned).collect()
    }
}

impl NSMutableArray {
    #[inline]
    fn sort_by(&self, compare: impl Fn(&Object, &Object) -> Ordering) {
        let _alive = self.owned();
        let sorted = self.sorted(compare);
        // Nothing stops a comparator from shortening a subclass's instance.
        self.splice(0..sorted.len().min(self.count()), sorted)
    }
}

methods!(
    impl NSArray {
        fn sortedArrayUsingComparator(&self, comparator: &Comparator) -> Owned<Self> {
            Self::from_vec(self.sorted(by_block(comparator)))
        }

        fn sortedArrayWithOptions_usingComparator(&self, _options: usize, comparator: &Comparator) -> Owned<Self> {
            self.sortedArrayUsingComparator(comparator)
        }

        fn sortedArrayUsingSelector(&self, selector: Sel) -> Owned<Self> {
            Self::from_vec(self.sorted(by_selector(selector)))
        }

        fn sortedArrayUsingFunction_context(&self, function: Function, context: *mut c_void) -> Owned<Self> {
            let (compare, _alive) = (by_function(function, context), self.owned());
let items = self.items();
let members: Vec<&Object> = items.iter().collect();
let order = sort(0..members.len(), &|first, second| compare(members[first], members[second]));
Self::from_vec(order.into_iter().map(|position| members[position].owned()).collect())
        }

        fn indexOfObject_inSortedRange_options_usingComparator(
            &self,
            object: &Object,
            range: NSRange,
            options: usize,
            comparator: &Comparator,
        ) -> usize {
            const METHOD: &str = "-[NSArray indexOfObject:inSortedRange:options:usingComparator:]";
            let bounds = range.within(self.count(), METHOD);
            let wants_last = options & LAST_EQUAL != 0;
            if wants_last && options & FIRST_EQUAL != 0 {
                raise!(NSInvalidArgumentException, "*** {METHOD}: both FirstEqual and LastEqual are given");
            }
            let (mut low, mut high, mut found) = (bounds.start, bounds.end, NOT_FOUND);
            while low < high {
                let middle = low.midpoint(high);
                let order = comparator.call((&self.objectAtIndex(middle), object));
                if order.is_eq() {
                    found = middle;
                }
                if order.is_lt() || order.is_eq() && wants_last { low = middle + 1 } else { high = middle }
            }
            if options & INSERTION_INDEX != 0 { low } else { found }
        }
    }
);

methods!(
    impl NSMutableArray {
        fn sortUsingComparator(&self, comparator: &Comparator) {
            self.sort_by(by_block(comparator))
        }

        fn sortWithOptions_usingComparator(&self, _options: usize, comparator: &Comparator) {
            self.sortUsingComparator(comparator)
        }

        fn sortUsingSelector(&self, selector: Sel) {
            self.sort_by(by_selector(selector))
        }

        fn sortUsingFunction_context(&self, function: Function, context: *mut c_void) {
            self.owned().setArray(Some(&self.sortedArrayUsingFunction_context(function, context)))
        }
    }
);
