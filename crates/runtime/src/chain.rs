//! The linked lists of lists in which classes and protocols keep their members.
//!
//! Lists are only ever added at the front, under the class lock, so readers need no lock.

use crate::sys::heap;
use crate::sys::lock::HoldsClassLock;
use objarc_abi::member::{MethodList, PropertyList, RawMethod, RawProperty};
use objarc_abi::protocol::{ProtocolList, RawProtocol};
use std::ptr::NonNull;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicI32, AtomicPtr};

pub trait List: Sized + 'static {
    type Entry: 'static;

    fn with_one_entry() -> Self;
    fn next(&self) -> &AtomicPtr<Self>;
    /// # Safety
    /// `list` must point to a whole list.
    unsafe fn entries(list: *const Self) -> impl Iterator<Item = &'static Self::Entry>;
}

macro_rules! list {
    ($list:ident of $entry:ty { $($field:ident: $value:expr),* }) => {
        impl List for $list {
            type Entry = $entry;

            fn with_one_entry() -> Self {
                Self { next: AtomicPtr::default(), first: [], $($field: $value),* }
            }

            fn next(&self) -> &AtomicPtr<Self> {
                &self.next
            }

            unsafe fn entries(list: *const Self) -> impl Iterator<Item = &'static $entry> {
                // SAFETY: the caller's promise.
                unsafe { $list::entries(list) }
            }
        }
    };
}

list!(MethodList of RawMethod { count: AtomicI32::new(1), stride: size_of::<RawMethod>() });
list!(PropertyList of RawProperty { count: 1, stride: size_of::<RawProperty>() as i32 });
list!(ProtocolList of AtomicPtr<RawProtocol> { count: 1 });

/// A field of a class or a protocol that holds null or a whole list.
pub struct Chain<'a, L>(pub &'a AtomicPtr<L>);

impl<L: List> Chain<'_, L> {
    fn lists(&self) -> impl Iterator<Item = NonNull<L>> + use<L> {
        // SAFETY: each link is to a whole list.
        let next = |list: &NonNull<L>| NonNull::new(unsafe { list.as_ref() }.next().load(Acquire));
        std::iter::successors(NonNull::new(self.0.load(Acquire)), next)
    }

    /// Every entry, those that override others first.
    pub fn entries(self) -> impl Iterator<Item = &'static L::Entry> + use<L> {
        // SAFETY: each is a whole list.
        self.lists().flat_map(|list| unsafe { L::entries(list.as_ptr()) })
    }

    /// # Safety
    /// `list` must be null, or a whole list that is in no chain and outlives this one.
    pub unsafe fn prepend(self, _: &mut impl HoldsClassLock, list: *mut L) {
        // SAFETY: the caller's promise.
        if let Some(head) = unsafe { list.as_ref() } {
            head.next().store(self.0.load(Relaxed), Relaxed);
            self.0.store(list, Release);
        }
    }

    /// Prepends a new list of one entry, with room for `capacity`.
    pub fn push(self, lock: &mut impl HoldsClassLock, entry: L::Entry, capacity: usize) -> &'static L::Entry {
        let list = heap::allocate_or_abort::<L>(size_of::<L>() + capacity * size_of::<L::Entry>());
        // SAFETY: the block has room for the fixed fields and an entry, and is freed only with its owner.
        unsafe {
            let first = list.add(1).cast::<L::Entry>();
            list.write(L::with_one_entry());
            first.write(entry);
            self.prepend(lock, list.as_ptr());
            first.as_ref()
        }
    }

    /// # Safety
    /// Every list must be from [`Self::push`], and none is used again.
    pub unsafe fn free(self) {
        // SAFETY: the caller's promise; `successors` reads each link before it yields the list.
        self.lists().for_each(|list| unsafe { heap::free(list.cast()) });
    }
}
