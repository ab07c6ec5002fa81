//! `+initialize` against other threads' first messages.

use crate::api::*;
use crate::explore_with;
use crate::subject::race;
use std::cell::RefCell;
use std::rc::Rc;

/// A root class, its subclass, and a root class that is no relation.
const PARENT: usize = 0;
const CHILD: usize = 1;
const STRANGER: usize = 2;

struct Family {
    classes: [Id; 3],
    ping: Id,
    /// How often each class's `+initialize` has ended.
    runs: [loom::cell::Cell<usize>; 3],
    /// What each class's `+initialize` messages.
    messages: [&'static [usize]; 3],
}

thread_local! {
    static FAMILY: RefCell<Option<Rc<Family>>> = const { RefCell::new(None) };
}

extern "C-unwind" fn initialize(class: Id) {
    let family = FAMILY.with_borrow(Option::clone).unwrap();
    let member = family.classes.iter().position(|&other| other == class).unwrap();
    family.messages[member].iter().for_each(|&other| family.message(other));
    family.runs[member].set(family.runs[member].get() + 1);
}

impl Family {
    fn message(&self, member: usize) {
        assert_eq!(look_up(self.classes[member], self.ping), answer_yes as _);
    }

    /// Messages a class, and reads what the `+initialize` of each of `ready` wrote.
    fn expect(&self, member: usize, ready: &[usize]) {
        self.message(member);
        ready.iter().for_each(|&other| assert_eq!(self.runs[other].get(), 1));
    }
}

fn check(messages: [&'static [usize]; 3], first: fn(&Family), second: fn(&Family)) {
    // Each execution here is long.
    explore_with(2, move || {
        let [parent, stranger] = [0; 2].map(new_class);
        for root in [parent, stranger] {
            add_class_method(root, "initialize", initialize as _);
            add_class_method(root, "ping", answer_yes as _);
        }
        let (classes, runs) = ([parent, new_class(parent), stranger], [0; 3].map(loom::cell::Cell::new));
        let family = Rc::new(Family { classes, ping: selector("ping"), runs, messages });
        FAMILY.set(Some(family.clone()));
        race(&family, first, second);
        for member in [STRANGER, CHILD, PARENT] {
            family.expect(member, &[member]);
        }
        classes.into_iter().rev().for_each(|class| objc_disposeClassPair(class));
        FAMILY.set(None);
    });
}

#[test]
fn it_runs_once_and_both_threads_see_what_it_wrote() {
    let send = |family: &Family| family.expect(PARENT, &[PARENT]);
    check([&[PARENT], &[], &[]], send, send);
}

#[test]
fn a_subclass_initialized_inside_its_superclass_is_held_back() {
    check([&[CHILD], &[], &[]], |family| family.message(PARENT), |family| family.expect(CHILD, &[PARENT, CHILD]));
}

#[test]
fn two_classes_that_message_each_other_do_not_deadlock() {
    check([&[STRANGER], &[], &[PARENT]], |family| family.message(PARENT), |family| family.message(STRANGER));
}

#[test]
fn a_subclass_initialized_by_the_other_thread_does_not_deadlock_its_superclass() {
    check([&[STRANGER, CHILD], &[], &[CHILD]], |family| family.message(PARENT), |family| family.message(STRANGER));
}
