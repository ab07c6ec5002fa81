//! A method cache's readers, against a writer that fills it, grows it and changes its answers.

use crate::api::*;
use crate::explore;
use objarc_abi::atomic::model::concurrently;

extern "C-unwind" fn numbered<const NUMBER: usize>() -> usize {
    NUMBER
}

const CODE: [extern "C-unwind" fn() -> usize; 8] = [
    numbered::<0>,
    numbered::<1>,
    numbered::<2>,
    numbered::<3>,
    numbered::<4>,
    numbered::<5>,
    numbered::<6>,
    numbered::<7>,
];

/// A subclass that inherits a class method for each piece of code, and has the first few in its cache.
#[derive(Clone, Copy)]
struct Heir {
    root: Id,
    class: Id,
    selectors: [Id; CODE.len()],
}

impl Heir {
    fn new(cached: usize) -> Self {
        let root = new_class(0);
        let selectors = std::array::from_fn(|number| {
            add_class_method(root, &format!("method{number}"), CODE[number] as _);
            selector(&format!("method{number}"))
        });
        let heir = Self { root, class: new_class(root), selectors };
        (0..cached).for_each(|number| heir.check(number));
        heir
    }

    fn check(self, number: usize) {
        assert_eq!(look_up(self.class, self.selectors[number]), CODE[number] as _);
    }

    fn dispose(self) {
        [self.class, self.root].into_iter().for_each(|class| objc_disposeClassPair(class));
    }
}

#[test]
fn a_reader_races_the_filling_and_growth_of_its_table() {
    // One of these is the last entry that the first table has room for, and the next outgrows it.
    for cached in 3..=6 {
        explore(move || {
            let heir = Heir::new(cached);
            concurrently(
                move || heir.check(cached),
                move || [0, cached].into_iter().for_each(|number| heir.check(number)),
            );
            (0..CODE.len()).for_each(|number| heir.check(number));
            heir.dispose();
        });
    }
}

#[test]
fn an_override_is_not_lost_to_a_reader_that_caches_the_inherited_method() {
    for cached in [1, 2] {
        explore(move || {
            let heir = Heir::new(cached);
            let found = move || look_up(heir.class, heir.selectors[1]);
            concurrently(
                move || add_class_method(heir.class, "method1", CODE[7] as _),
                move || assert!([CODE[1] as _, CODE[7] as _].contains(&found())),
            );
            assert_eq!(found(), CODE[7] as _);
            heir.dispose();
        });
    }
}
