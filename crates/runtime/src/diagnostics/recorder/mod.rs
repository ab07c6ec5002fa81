//! What the runtime remembers while it watches: each object, where it was made and freed, and each thread's pools.
//!
//! Its locks all have one rank, and no two are held at once.

pub mod history;
pub mod ledger;
pub mod pools;
pub mod quarantine;
pub mod stacks;
pub mod threads;
pub mod walk;

use crate::class::Class;
use crate::object::Object;
use crate::sys::lock::{Rank, RawLock};

const RANK: u8 = Rank::Recorder as u8;

pub fn raw_locks() -> impl Iterator<Item = &'static RawLock> {
    let single = [history::raw_lock(), pools::raw_lock(), quarantine::raw_lock(), threads::raw_lock()];
    ledger::raw_locks().chain(stacks::raw_locks()).chain(single)
}

/// The object that an event or the ledger names.
pub fn object_at(address: usize) -> Object {
    // SAFETY: they name only objects whose memory is still there.
    unsafe { Object::from_ptr(std::ptr::with_exposed_provenance_mut(address)).unwrap_unchecked() }
}

/// The class that an event names.
pub fn class_at(address: usize) -> Option<Class> {
    // SAFETY: the address is zero or a live class's.
    unsafe { Class::from_ptr(std::ptr::with_exposed_provenance(address)) }
}

/// Whether `class` is or inherits from the one named. An empty name matches every class.
pub fn is_selected(class: Class, name: &std::ffi::CStr) -> bool {
    name.is_empty() || class.ancestry().any(|class| class.name() == name)
}
