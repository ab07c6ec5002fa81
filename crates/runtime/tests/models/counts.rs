//! The header word: releases against each other, and counts that cross into the side table.

use crate::api::*;
use crate::explore;
use crate::subject::{Body, HOMES, race};
use objarc_abi::header::BATCH;

#[test]
fn the_last_of_two_releases_sees_what_both_owners_wrote() {
    for body in HOMES.map(Body::new) {
        explore(move || {
            let subject = body.revive(2);
            race(&subject, |subject| subject.use_and_release(0), |subject| subject.use_and_release(1));
            subject.assert_dead();
        });
    }
}

#[test]
fn retains_and_releases_keep_the_count_across_a_spill() {
    for (body, owners) in HOMES.map(Body::new).into_iter().zip([3 * BATCH - 1, 3 * BATCH]) {
        explore(move || {
            let subject = body.revive(owners);
            race(
                &subject,
                |subject| (0..2).for_each(|_| _ = objc_retain(subject.object)),
                |subject| {
                    objc_retain(subject.object);
                    (0..2).for_each(|_| subject.use_and_release(1));
                },
            );
            assert_eq!(object_getRetainCount_np(subject.object), owners + 1);
            (0..=owners).for_each(|_| subject.use_and_release(0));
            subject.assert_dead();
        });
    }
}

#[test]
fn releases_borrow_the_whole_count_back_before_the_object_dies() {
    for body in HOMES.map(Body::new) {
        explore(move || {
            // This leaves one batch in the side table, and one owner more than a batch in the word.
            let subject = body.revive(3 * BATCH + 1);
            (0..BATCH).for_each(|_| objc_release(subject.object));
            race(
                &subject,
                |subject| (0..BATCH).for_each(|_| subject.use_and_release(0)),
                |subject| (0..=BATCH).for_each(|_| subject.use_and_release(1)),
            );
            subject.assert_dead();
        });
    }
}
