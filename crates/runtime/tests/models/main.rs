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

use std::panic::{AssertUnwindSafe, catch_unwind};

fn explore(scenario: impl Fn() + Send + Sync + 'static) {
    explore_with(3, scenario);
}

/// Runs `scenario` for every interleaving with at most this many preemptions, or `LOOM_MAX_PREEMPTIONS`.
fn explore_with(preemptions: usize, scenario: impl Fn() + Send + Sync + 'static) {
    let mut model = loom::model::Builder::new();
    model.preemption_bound.get_or_insert(preemptions);
    model.max_branches = 5000;
    // A failed model can leave a lock held, for which the next would wait for ever.
    catch_unwind(AssertUnwindSafe(|| model.check(scenario))).unwrap_or_else(|_| std::process::exit(1));
}
