//! `NSIndexSet` and `NSMutableIndexSet`, held as ranges.

use super::enumeration::REVERSE;
use crate::prelude::*;
use rangemap::RangeSet;
use std::ops::Range;

class!(pub NSIndexSet: NSObject, state = Guarded<Indexes>, protocols = [COPYING, MUTABLE_COPYING]);
class!(pub NSMutableIndexSet: NSIndexSet);

type IndexBlock<R = ()> = Block<(usize, &'static Stop), R>;
type RangeBlock = Block<(NSRange, &'static Stop)>;

const ALL: NSRange = NSRange { location: 0, length: NOT_FOUND };

#[derive(Clone, Default, PartialEq)]
pub struct Indexes {
    ranges: RangeSet<usize>,
    count: usize,
}

impl State for Guarded<Indexes> {}

impl Indexes {
    /// The parts of `bounds` that are in the set.
    fn within(&self, bounds: Range<usize>) -> impl DoubleEndedIterator<Item = Range<usize>> {
        let Range { start, end } = bounds;
        let parts = self.ranges.overlapping(bounds).map(move |range| range.start.max(start)..range.end.min(end));
        parts.filter(|part| !part.is_empty())
    }

    fn count_within(&self, bounds: Range<usize>) -> usize {
        self.within(bounds).map(|part| part.len()).sum()
    }

    fn insert(&mut self, range: Range<usize>) {
        if !range.is_empty() {
            self.count += range.len() - self.count_within(range.clone());
            self.ranges.insert(range);
        }
    }

    fn remove(&mut self, range: Range<usize>) {
        if !range.is_empty() {
            self.count -= self.count_within(range.clone());
            self.ranges.remove(range);
        }
    }
}

/// A range to be stored. Raises if it reaches `NSNotFound`.
fn storable(range: NSRange) -> Range<usize> {
    range.within(NOT_FOUND, "NSIndexSet")
}

/// A range to be looked for.
fn clamped(range: NSRange) -> Range<usize> {
    range.location.min(NOT_FOUND)..range.location.saturating_add(range.length).min(NOT_FOUND)
}

fn single(index: usize) -> NSRange {
    NSRange { location: index, length: 1 }
}

impl NSIndexSet {
    pub fn from_indexes(indexes: Vec<usize>) -> Owned<Self> {
        let mut set = Indexes::default();
        for run in indexes.chunk_by(|&first, &second| first + 1 == second) {
            set.insert(run[0]..run[0] + run.len());
        }
        Self::create(Guarded::new(set))
    }

    pub fn ranges(&self) -> Vec<Range<usize>> {
        self.state().read().ranges.iter().cloned().collect()
    }

    fn first_in(&self, bounds: Range<usize>) -> usize {
        self.state().read().within(bounds).next().map_or(NOT_FOUND, |part| part.start)
    }

    fn last_in(&self, bounds: Range<usize>) -> usize {
        self.state().read().within(bounds).next_back().map_or(NOT_FOUND, |part| part.end - 1)
    }

    /// Calls `visit` with each range until it sets its `Stop`. Each step is a new search, so the set may change.
    fn walk_ranges(&self, range: NSRange, options: usize, mut visit: impl FnMut(Range<usize>, &Stop)) {
        let (_alive, stop, mut rest) = (self.owned(), Stop::default(), clamped(range));
        while !stop.is_set() {
            let set = self.state().read();
            let mut parts = set.within(rest.clone());
            let Some(part) = (if options & REVERSE != 0 { parts.next_back() } else { parts.next() }) else { break };
            drop(parts);
            drop(set);
            rest = if options & REVERSE != 0 { rest.start..part.start } else { part.end..rest.end };
            visit(part, &stop);
        }
    }

    fn walk(&self, range: NSRange, options: usize, mut visit: impl FnMut(usize, &Stop)) {
        self.walk_ranges(range, options, |mut part, stop| {
            let indexes = std::iter::from_fn(|| if options & REVERSE != 0 { part.next_back() } else { part.next() });
            indexes.take_while(|_| !stop.is_set()).for_each(|index| visit(index, stop))
        })
    }
}

methods!(
    impl Class<NSIndexSet> {
        fn indexSet(&self) -> Owned<NSIndexSet> {
            self.allocate().initWithIndexesInRange(NSRange::default())
        }

        fn indexSetWithIndex(&self, index: usize) -> Owned<NSIndexSet> {
            self.allocate().initWithIndex(index)
        }

        fn indexSetWithIndexesInRange(&self, range: NSRange) -> Owned<NSIndexSet> {
            self.allocate().initWithIndexesInRange(range)
        }
    }
);

methods!(
    impl NSIndexSet {
        fn initWithIndex(&self, index: usize) -> Owned<Self> {
            self.initWithIndexesInRange(single(index))
        }

        fn initWithIndexesInRange(&self, range: NSRange) -> &Self {
            self.state().write().insert(storable(range));
            self
        }

        fn initWithIndexSet(&self, other: Option<&NSIndexSet>) -> &Self {
            let copy = other.map(|other| other.state().read().clone());
            *self.state().write() = copy.unwrap_or_default();
            self
        }

        fn copyWithZone(&self, _zone: Zone) -> Owned<Self> {
            self.exactly::<Self>().map_or_else(|| class::<Self>().allocate().initWithIndexSet(Some(self)), Self::owned)
        }

        fn mutableCopyWithZone(&self, _zone: Zone) -> Owned<Self> {
            class::<NSMutableIndexSet>().allocate().initWithIndexSet(Some(self))
        }

        fn count(&self) -> usize {
            self.state().read().count
        }

        fn hash(&self) -> usize {
            self.count() ^ self.firstIndex().rotate_left(21) ^ self.lastIndex().rotate_left(42)
        }

        fn isEqual(&self, other: Option<&Object>) -> bool {
            self.isEqualToIndexSet(other.and_then(Object::downcast))
        }

        fn isEqualToIndexSet(&self, other: Option<&NSIndexSet>) -> bool {
            other.is_some_and(|other| *self.state().read() == *other.state().read())
        }

        fn description(&self) -> Owned<NSString> {
            let show = |range: &Range<usize>| match range.len() {
                1 => range.start.to_string(),
                _ => format!("{}-{}", range.start, range.end - 1),
            };
            let ranges: Vec<String> = self.ranges().iter().map(show).collect();
            let (head, count) = (format!("<{}: {self:p}>", self.class()), self.count());
            NSString::from_utf8(&match ranges.len() {
                0 => format!("{head}(no indexes)"),
                n => format!("{head}[number of indexes: {count} (in {n} ranges), indexes: ({})]", ranges.join(" ")),
            })
        }

        fn firstIndex(&self) -> usize {
            self.first_in(0..NOT_FOUND)
        }

        fn lastIndex(&self) -> usize {
            self.last_in(0..NOT_FOUND)
        }

        fn indexGreaterThanIndex(&self, index: usize) -> usize {
            self.indexGreaterThanOrEqualToIndex(index.saturating_add(1))
        }

        fn indexGreaterThanOrEqualToIndex(&self, index: usize) -> usize {
            self.first_in(index.min(NOT_FOUND)..NOT_FOUND)
        }

        fn indexLessThanIndex(&self, index: usize) -> usize {
            self.last_in(0..index)
        }

        fn indexLessThanOrEqualToIndex(&self, index: usize) -> usize {
            self.last_in(0..index.saturating_add(1))
        }

        fn containsIndex(&self, index: usize) -> bool {
            self.state().read().ranges.contains(&index)
        }

        fn containsIndexesInRange(&self, range: NSRange) -> bool {
            let set = self.state().read();
            let run = set.ranges.get(&range.location);
            range.length > 0 && run.is_some_and(|run| run.end - range.location >= range.length)
        }

        fn containsIndexes(&self, other: &NSIndexSet) -> bool {
            other.ranges().into_iter().all(|range| self.containsIndexesInRange(range.into()))
        }

        fn intersectsIndexesInRange(&self, range: NSRange) -> bool {
            self.first_in(clamped(range)) != NOT_FOUND
        }

        fn countOfIndexesInRange(&self, range: NSRange) -> usize {
            self.state().read().count_within(clamped(range))
        }

        fn getIndexes_maxCount_inIndexRange(&self, buffer: *mut usize, room: usize, range: *mut NSRange) -> usize {
            // SAFETY: the caller's range is null or valid, and its buffer has that much room.
            let (range, buffer) = unsafe { (range.as_mut(), c_buffer(buffer, room)) };
            let mut rest = clamped(range.as_deref().copied().unwrap_or(ALL));
            let set = self.state().read();
            let filled = buffer.iter_mut().zip(set.within(rest.clone()).flatten());
            let count = filled.map(|(slot, index)| rest.start = *slot.write(index) + 1).count();
            range.into_iter().for_each(|range| *range = rest.clone().into());
            count
        }

        fn enumerateIndexesUsingBlock(&self, block: &IndexBlock) {
            self.enumerateIndexesInRange_options_usingBlock(ALL, 0, block)
        }

        fn enumerateIndexesWithOptions_usingBlock(&self, options: usize, block: &IndexBlock) {
            self.enumerateIndexesInRange_options_usingBlock(ALL, options, block)
        }

        fn enumerateIndexesInRange_options_usingBlock(&self, range: NSRange, options: usize, block: &IndexBlock) {
            self.walk(range, options, |index, stop| block.call((index, stop)))
        }

        fn enumerateRangesUsingBlock(&self, block: &RangeBlock) {
            self.enumerateRangesWithOptions_usingBlock(0, block)
        }

        fn enumerateRangesWithOptions_usingBlock(&self, options: usize, block: &RangeBlock) {
            self.walk_ranges(ALL, options, |range, stop| block.call((range.into(), stop)))
        }

        fn indexPassingTest(&self, test: &IndexBlock<bool>) -> usize {
            let mut found = NOT_FOUND;
            self.walk(ALL, 0, |index, stop| {
if test.call((index, stop)) { found = index; stop.set(); } });
            found
        }

        fn indexesPassingTest(&self, test: &IndexBlock<bool>) -> Owned<Self> {
            let mut found = Vec::new();
            self.walk(ALL, 0, |index, stop| found.extend(test.call((index, stop)).then_some(index)));
            Self::from_indexes(found)
        }
    }
);

impl NSMutableIndexSet {
    fn change(&self) -> impl std::ops::DerefMut<Target = Indexes> {
        NSIndexSet::state(self).write()
    }
}

methods!(
    impl NSMutableIndexSet {
        fn addIndex(&self, index: usize) {
            self.addIndexesInRange(single(index))
        }

        fn addIndexesInRange(&self, range: NSRange) {
            self.change().insert(storable(range))
        }

        fn addIndexes(&self, other: Option<&NSIndexSet>) {
            other.into_iter().flat_map(NSIndexSet::ranges).for_each(|range| self.change().insert(range))
        }

        fn removeIndex(&self, index: usize) {
            self.removeIndexesInRange(single(index))
        }

        fn removeIndexesInRange(&self, range: NSRange) {
            self.change().remove(clamped(range))
        }

        fn removeIndexes(&self, other: Option<&NSIndexSet>) {
            other.into_iter().flat_map(NSIndexSet::ranges).for_each(|range| self.change().remove(range))
        }

        fn removeAllIndexes(&self) {
            *self.change() = Indexes::default();
        }

        fn shiftIndexesStartingAtIndex_by(&self, start: usize, distance: isize) {
            let mut set = self.change();
            let start = start.min(NOT_FOUND);
            // An index that would fall below zero is dropped.
            let shift = |index: usize| index.saturating_add_signed(distance);
            let moved = set.within(start..NOT_FOUND).map(|part| storable((shift(part.start)..shift(part.end)).into()));
            let moved: Vec<_> = moved.collect();
            set.remove(start.min(shift(start))..NOT_FOUND);
            moved.into_iter().for_each(|range| set.insert(range));
        }
    }
);
