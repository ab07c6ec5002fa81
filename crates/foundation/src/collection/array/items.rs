//! Makes arrays from Rust, and reads them whatever their class.

use super::NSArray;
use super::deque::NSDequeArray;
use super::inline::NSInlineArray;
use crate::objc::guarded::Reading;
use crate::prelude::*;
use std::collections::VecDeque;
use std::ops::Range;

/// Some of the objects of an array. An attempt to change a built-in array raises while this lives.
pub enum Items<'a> {
    Borrowed(&'a [Owned]),
    Guarded(Reading<'a, VecDeque<Owned>>, Range<usize>),
    Copied(Vec<Owned>),
}

impl Items<'_> {
    #[inline]
    fn halves(&self) -> (&[Owned], &[Owned]) {
        match self {
            Self::Borrowed(objects) => (objects, &[]),
            Self::Copied(objects) => (objects, &[]),
            Self::Guarded(objects, Range { start, end }) => {
                let (front, back) = objects.as_slices();
                let cut = front.len();
                (&front[cut.min(*start)..cut.min(*end)], &back[start.saturating_sub(cut)..end.saturating_sub(cut)])
            }
        }
    }

    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Object> + Clone {
        let (front, back) = self.halves();
        front.iter().chain(back).map(|object| &**object)
    }

    pub fn into_vec(self) -> Vec<Owned> {
        if let Self::Copied(objects) = self { objects } else { self.iter().map(Object::owned).collect() }
    }
}

impl NSArray {
    /// An immutable array.
    #[inline]
    pub fn from_vec(objects: Vec<Owned>) -> Owned<Self> {
        NSInlineArray::new(objects.into_iter()).upcast()
    }

    /// A built-in array is read in place. A user's subclass is copied, through its methods.
    #[inline]
    pub fn items(&self) -> Items<'_> {
        self.items_in(self.whole(), "-[NSArray count]")
    }

    /// Raises in the name of `method` if `range` is out of bounds.
    #[inline]
    pub fn items_in(&self, range: NSRange, method: &str) -> Items<'_> {
        if let Some(inline) = self.exactly::<NSInlineArray>() {
            let objects = inline.state().objects();
            Items::Borrowed(&objects[range.within(objects.len(), method)])
        } else if let Some(deque) = self.exactly::<NSDequeArray>() {
            let objects = deque.state().0.read();
            let range = range.within(objects.len(), method);
            Items::Guarded(objects, range)
        } else {
            Items::Copied(range.within(self.count(), method).map(|index| self.objectAtIndex(index)).collect())
        }
    }

    pub fn whole(&self) -> NSRange {
        (0..self.count()).into()
    }

    /// The objects of an argument for which nil means none.
    pub fn objects_of(array: Option<&Self>) -> Vec<Owned> {
        array.map(|array| array.items().into_vec()).unwrap_or_default()
    }
}
