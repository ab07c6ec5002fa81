//! Keeps the runtime usable in the child of a `fork`, by holding every lock across it.

use crate::dispatch::initialize;
use crate::object::{side_table, weak_record};
use crate::sys::lock::{Rank, RawLock};
use crate::{accessor, class, loader, selector, synchronized, trampoline};

pub fn for_each_lock(mut visit: impl FnMut(&RawLock)) {
    for rank in Rank::ALL {
        match rank {
            // `diagnostics` has handlers of its own, which most programs never need.
            Rank::Recorder => {}
            Rank::Loader => visit(loader::raw_lock()),
            Rank::Initialize => visit(initialize::raw_lock()),
            Rank::Classes => visit(class::table::raw_lock()),
            Rank::Selectors => visit(selector::raw_lock()),
            Rank::Properties => accessor::raw_locks().for_each(&mut visit),
            Rank::SideTables => side_table::raw_locks().for_each(&mut visit),
            Rank::WeakChunks => visit(weak_record::raw_lock()),
            Rank::Trampolines => visit(trampoline::raw_lock()),
            Rank::Monitors => synchronized::raw_locks().for_each(&mut visit),
        }
    }
}

extern "C" fn before() {
    for_each_lock(RawLock::acquire);
}

extern "C" fn in_parent() {
    // SAFETY: `before` acquired each.
    for_each_lock(|lock| unsafe { lock.release() });
}

extern "C" fn in_child() {
    in_parent();
    initialize::reset_after_fork();
    weak_record::reset_after_fork();
}

/// Call this after the heap's first use: handlers that register later run earlier, and the holder of a lock may be
/// waiting to allocate.
pub fn install_handlers() {
    // SAFETY: the library is never unloaded.
    unsafe { libc::pthread_atfork(Some(before), Some(in_parent), Some(in_child)) };
}
