//! The class lock, and the tables of classes and protocols by name.

use super::{Class, flag};
use crate::hooks;
use crate::sys::hash::{self, Map, Set};
use crate::sys::lock::{Guard, HoldsClassLock, Lock, Rank, RawLock};
use crate::sys::text::Text;
use objarc_abi::protocol::RawProtocol;
use std::ffi::CStr;

/// Holding a `&mut Registry` is holding the class lock.
pub struct Registry {
    by_name: Map<&'static CStr, Class>,
    aliases: Map<&'static CStr, Class>,
    pub protocols: Map<&'static CStr, &'static RawProtocol>,
    /// The address of every realized class, for telling an isa from garbage.
    pub(super) addresses: Set<usize>,
    /// For each method that a marker lets fast paths skip, by address: its class and the code that it had then.
    pub(super) vouched: Map<usize, (Class, usize)>,
}

impl HoldsClassLock for Registry {}
impl HoldsClassLock for Guard<'_, Registry, RANK> {}

const RANK: u8 = Rank::Classes as u8;

static REGISTRY: Lock<Registry, RANK> = Lock::new(Registry {
    by_name: hash::map(),
    aliases: hash::map(),
    protocols: hash::map(),
    addresses: hash::set(),
    vouched: hash::map(),
});

pub fn lock() -> Guard<'static, Registry, RANK> {
    REGISTRY.lock()
}

/// `None` if the lock stays held.
pub fn try_with<R>(work: impl FnOnce(&mut Registry) -> R) -> Option<R> {
    REGISTRY.try_with(work)
}

pub fn raw_lock() -> &'static RawLock {
    REGISTRY.raw()
}

impl Registry {
    pub fn find(&self, name: &CStr) -> Option<Class> {
        self.by_name.get(name).or_else(|| self.aliases.get(name)).copied()
    }

    pub fn reserve(&mut self, classes: usize) {
        self.by_name.reserve(classes);
        self.addresses.reserve(classes);
    }

    /// Makes the class findable. Fails with the class that already has its name.
    pub fn register(&mut self, class: Class) -> Result<(), Class> {
        class.set(flag::REGISTERED);
        let holder = *self.by_name.entry(class.name()).or_insert(class);
        if holder == class { Ok(()) } else { Err(holder) }
    }

    pub(super) fn forget(&mut self, class: Class) {
        if self.by_name.get(class.name()) == Some(&class) {
            self.by_name.remove(class.name());
            self.aliases.retain(|_, target| *target != class);
        }
        self.addresses.remove(&class.address());
    }

    /// Returns false if the name means another class.
    pub fn add_alias(&mut self, name: &'static CStr, class: Class) -> bool {
        self.find(name).unwrap_or_else(|| *self.aliases.entry(name).or_insert(class)) == class
    }

    pub fn classes(&self) -> impl Iterator<Item = Class> {
        self.by_name.values().copied()
    }

    /// Every realized class, whether or not it can be found by name.
    pub fn realized(&self) -> impl Iterator<Item = Class> {
        self.addresses.iter().filter_map(|&address| self.class_at(address))
    }

    /// The class at `address`, which may be any number.
    pub fn class_at(&self, address: usize) -> Option<Class> {
        // SAFETY: the set holds the addresses of live classes.
        self.addresses
            .get(&address)
            .and_then(|_| unsafe { Class::from_ptr(std::ptr::with_exposed_provenance(address)) })
    }
}

pub fn find(name: &CStr) -> Option<Class> {
    lock().find(name)
}

/// Like [`find`], but gives the program's hook a chance to load the class.
pub fn find_or_ask(name: Text) -> Option<Class> {
    // SAFETY: the hook takes a name and returns a class or nil.
    find(name.get()).or_else(|| unsafe { Class::from_ptr(hooks::_objc_lookup_class.get()?(name)) })
}
