//! What the runtime can tell about a program's objects. None of it costs anything until it is asked for.

mod settings;

mod link;
mod references;

mod recorder;

mod snapshot;

mod misuse;
mod trace;

mod events;

pub mod inspect;
pub mod scope;

use crate::class::{Class, root, table};
use crate::sys::observer::{self, watch};
use snapshot::triggers;

/// Begins to watch, if the environment asks for that. Call it before any class but the runtime's own is loaded.
pub fn start() {
    let settings = settings::get();
    let watches_counts = settings.trace.is_some() || settings.history.is_some();
    let watches_pools =
        watches_counts || settings.records || settings.missing_pools.is_some() || settings.prints_high_water;
    if watches_pools || settings.quarantine > 0 {
        watch((u8::from(watches_pools) * watch::POOLS) | (u8::from(watches_counts) * watch::COUNTS));
    }
    if settings.missing_pools.is_some() {
        extern "C" fn settle() {
            recorder::threads::with(|state| state.pools.settle());
        }
        // SAFETY: the library is never unloaded.
        unsafe { libc::atexit(settle) };
    }
    if let Some(token) = settings.check {
        triggers::install(token);
    }
    if settings.records {
        triggers::start_service();
    }
}

fn watch(subjects: u8) {
    extern "C" fn before_fork() {
        recorder::raw_locks().for_each(|lock| lock.acquire());
    }
    extern "C" fn in_parent() {
        // SAFETY: `before_fork` acquired each.
        recorder::raw_locks().for_each(|lock| unsafe { lock.release() });
    }
    extern "C" fn in_child() {
        in_parent();
        recorder::threads::reset_after_fork();
        triggers::reset_after_fork();
    }
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        recorder::quarantine::prepare();
        // SAFETY: the library is never unloaded. Being registered after the runtime's, these lock first.
        unsafe { libc::pthread_atfork(Some(before_fork), Some(in_parent), Some(in_child)) };
        observer::install(events::observe, subjects);
        crate::sys::heap::divert();
        Class(&root::OBJECT).rederive_traits(&mut table::lock());
    });
}
