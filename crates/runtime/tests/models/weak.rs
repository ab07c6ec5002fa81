//! Weak loads and stores against the last release, and against the reuse of a record.

use crate::api::*;
use crate::explore;
use crate::subject::{Body, HOMES, Kind, Subject, race};
use objarc_abi::atomic::model;
use std::rc::Rc;
use std::sync::atomic::Ordering::{Acquire, Release};

struct Watched {
    subject: Rc<Subject>,
    weak: Weak,
}

impl Watched {
    fn new(subject: Rc<Subject>) -> Rc<Self> {
        Rc::new(Self { subject, weak: Weak::new(0) })
    }

    fn store(&self) {
        objc_storeWeak(&self.weak, self.subject.object);
    }

    fn load(&self, thread: usize) {
        self.subject.load_and_use(&self.weak, thread);
    }

    fn assert_zeroed(&self) {
        self.subject.assert_dead();
        // A record that outlived the object would give the next one at its address.
        let successor = self.subject.body.revive(1);
        assert_eq!(objc_loadWeakRetained(&self.weak), 0, "a weak reference outlived its object");
        objc_release(successor.object);
    }
}

#[test]
fn a_load_races_the_last_release() {
    for body in [Kind::Packed, Kind::Prefixed, Kind::Asked].map(Body::new) {
        explore(move || {
            let watched = Watched::new(body.revive(1));
            watched.store();
            race(&watched, |watched| watched.subject.use_and_release(0), |watched| watched.load(1));
            watched.assert_zeroed();
        });
    }
}

#[test]
fn an_owner_stores_while_another_releases_and_loads() {
    for body in HOMES.map(Body::new) {
        explore(move || {
            let watched = Watched::new(body.revive(2));
            race(
                &watched,
                |watched| {
                    watched.store();
                    watched.subject.use_and_release(0);
                },
                |watched| {
                    watched.subject.use_and_release(1);
                    watched.load(1);
                },
            );
            watched.assert_zeroed();
        });
    }
}

/// As with a table of unretained objects, which each leave it in `-dealloc` under the table's lock.
fn store_without_owning(body: Body, prepare: fn(&Subject)) {
    explore(move || {
        let watched = Watched::new(body.revive(1));
        prepare(&watched.subject);
        let is_stored = Rc::new(Weak::new(0));
        let signal = is_stored.clone();
        watched.subject.farewell.replace(Some(Box::new(
            move || {
                while signal.load(Acquire) == 0 && model::yield_now() {}
            },
        )));
        race(
            &Rc::new((watched.clone(), is_stored)),
            |(watched, _)| watched.subject.use_and_release(0),
            |(watched, is_stored)| {
                // The second store finds the handle that the thread remembers.
                (0..2).for_each(|_| watched.store());
                is_stored.store(1, Release);
                watched.load(1);
            },
        );
        watched.assert_zeroed();
    });
}

#[test]
fn a_store_by_no_owner_races_the_last_release_of_a_weakly_referenced_object() {
    for body in HOMES.map(Body::new) {
        store_without_owning(body, |subject| _ = objc_storeWeak(&Weak::new(0), subject.object));
    }
}

#[test]
fn a_first_store_by_no_owner_races_the_last_release() {
    for body in HOMES.map(Body::new) {
        store_without_owning(body, |_| {});
    }
}

#[test]
fn a_load_races_the_reuse_of_its_record() {
    let [old, new] = [Kind::Packed; 2].map(Body::new);
    assert_eq!(old.object >> 16, new.object >> 16, "the objects should share a side table");
    // So that the first execution finds two free records, as the others do.
    [old, new].iter().for_each(|body| _ = objc_storeWeak(&Weak::new(0), body.object));
    [old, new].iter().for_each(|body| _ = objc_destructInstance(body.object));
    explore(move || {
        let pair = Rc::new([old, new].map(|body| Watched::new(body.revive(1))));
        pair[0].store();
        race(
            &pair,
            |[old, new]| {
                old.subject.use_and_release(0);
                new.store();
            },
            |[old, new]| {
                old.load(1);
                new.load(1);
            },
        );
        pair[1].subject.use_and_release(0);
        pair.iter().for_each(|watched| watched.assert_zeroed());
    });
}
