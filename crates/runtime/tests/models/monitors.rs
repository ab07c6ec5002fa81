//! `@synchronized`, at a gate, in a table, and moving from one to the other.

use crate::api::*;
use crate::explore;
use crate::subject::race;
use std::hash::BuildHasher;
use std::rc::Rc;

/// The runtime never reads through a monitor's address.
const GUARD: Id = 0x1000;

type Counter = loom::cell::Cell<usize>;

fn within(object: Id, work: impl FnOnce()) {
    assert_eq!(objc_sync_enter(object), 0);
    work();
    assert_eq!(objc_sync_exit(object), 0);
}

fn add_one(counter: &Counter) {
    within(GUARD, || counter.set(counter.get() + 1));
}

fn check(total: usize, first: fn(&Counter), second: fn(&Counter)) {
    explore(move || {
        let counter = Rc::new(Counter::new(0));
        race(&counter, first, second);
        within(GUARD, || assert_eq!(counter.get(), total));
        assert_eq!(objc_sync_exit(GUARD), -1);
    });
}

#[test]
fn each_holder_sees_what_the_last_one_wrote() {
    check(3, |counter| (0..2).for_each(|_| add_one(counter)), add_one);
}

#[test]
fn a_monitor_entered_twice_is_held_until_it_is_left_twice() {
    check(
        3,
        |counter| {
            within(GUARD, || {
                add_one(counter);
                counter.set(counter.get() + 1)
            })
        },
        add_one,
    );
}

#[test]
fn a_thread_cannot_leave_the_monitor_of_another() {
    check(1, add_one, |_| assert_eq!(objc_sync_exit(GUARD), -1));
}

#[test]
fn a_neighbour_in_the_stripe_changes_nothing() {
    check(2, |counter| within(neighbour(), || add_one(counter)), add_one);
    check(
        2,
        |counter| {
            within(neighbour(), || ());
            add_one(counter)
        },
        add_one,
    );
}

/// Another address in the guard's stripe, by the runtime's own rule.
fn neighbour() -> Id {
    let stripe = |key: Id| rustc_hash::FxBuildHasher.hash_one(key) % 256;
    (1..).map(|step| GUARD + 16 * step).find(|&key| stripe(key) == stripe(GUARD)).unwrap()
}
