//! The side tables: what the runtime keeps about an object beyond its header word.
//!
//! They are striped by the 64 KB region that an object lies in. The heap gives each region to one thread, so threads
//! that work on their own objects use their own stripes, and those stay in their own caches.

use super::Object;
use super::associations::Associations;
use super::loans::Loans;
use super::weak_record::Records;
use crate::class::Class;
use crate::sys::lock::{Rank, RawLock, Striped};
use crate::sys::small_map::SmallMap;
use objarc_abi::header::Header;

/// What few objects have.
#[derive(Default)]
pub struct Extras {
    /// The part of the count that does not fit in the header word.
    pub count: usize,
    pub associations: Associations,
    /// The subclass that holds the object's own methods.
    pub hidden_class: Option<Class>,
    /// Present if the object was constructed in its maker's memory. Unless the isa is packed, it is the header word.
    pub guest_word: Option<Box<Header>>,
}

impl Extras {
    fn is_empty(&self) -> bool {
        self.count == 0
            && self.associations.iter().next().is_none()
            && self.hidden_class.is_none()
            && self.guest_word.is_none()
    }
}

#[derive(Default)]
pub struct SideTable {
    pub weak: Records,
    /// Associated values that a get is retaining.
    pub loans: Loans,
    extras: SmallMap<Extras>,
}

impl SideTable {
    #[inline]
    pub fn extras(&mut self, object: Object) -> &mut Extras {
        self.extras.get_or_default(object.address())
    }

    #[inline]
    pub fn existing_extras(&mut self, object: Object) -> Option<&mut Extras> {
        self.extras.get(object.address())
    }

    /// Extras that no flag in the header word announces would outlive their object.
    pub fn drop_extras_if_empty(&mut self, object: Object) {
        if self.existing_extras(object).is_some_and(|extras| extras.is_empty()) {
            self.take_extras(object);
        }
    }

    #[inline]
    pub fn take_extras(&mut self, object: Object) -> Option<Extras> {
        self.extras.remove(object.address())
    }
}

static TABLES: Striped<SideTable, { Rank::SideTables as u8 }, 512> = Striped::new();

/// Calls `work` with the object's side table, under its lock.
#[inline(always)]
pub fn with<R>(object: Object, work: impl FnOnce(&mut SideTable) -> R) -> R {
    TABLES.with(object.address() >> 16, work)
}

/// Calls `visit` with each object's address and extras, under a lock.
pub fn for_each(mut visit: impl FnMut(usize, &Extras)) {
    TABLES.for_each(|table| table.extras.iter().for_each(|(key, extras)| visit(key, extras)));
}

/// Calls `work` with the object's extras, unless its side table stays locked. The object need not be alive.
pub fn try_with_extras<R>(object: Object, work: impl FnOnce(Option<&Extras>) -> R) -> Option<R> {
    TABLES.try_with(object.address() >> 16, |table| {
        work(table.and_then(|table| table.existing_extras(object)).as_deref())
    })
}

pub fn raw_locks() -> impl Iterator<Item = &'static RawLock> {
    TABLES.raw_locks()
}
