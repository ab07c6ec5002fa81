//! loom models of the runtime, driven through its C interface. `make test-models` runs them.

#![cfg(loom)]

extern crate objarc_runtime;

mod api;
mod caches;
mod counts;
mod initialize;
mod monitors;
mod subject;
mod weak;

use std::sync::{Mutex, PoisonError};

fn explore(scenario: impl Fn() + Send + Sync + 'static) {
    explore_with(3, scenario);
}

/// Runs `scenario` for every interleaving with at most this many preemptions, or `LOOM_MAX_PREEMPTIONS`.
fn explore_with(preemptions: usize, scenario: impl Fn() + Send + Sync + 'static) {
    // The models share the runtime's locks and tables.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    let mut model = loom::model::Builder::new();
    model.preemption_bound.get_or_insert(preemptions);
    model.max_branches = 5000;
    model.check(scenario);
}
