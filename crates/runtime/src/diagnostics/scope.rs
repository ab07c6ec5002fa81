//! Counts what a piece of code leaves alive, for a unit test.

use super::recorder::{ledger, object_at, threads};
use super::references::Listers;
use crate::class::Class;
use crate::lifetime::count;
use crate::lifetime::pool::Pools;
use crate::object::{Object, side_table};
use crate::sys::hash::Map;
use crate::sys::{library, warning};
use objarc_abi::header::Retain;
use std::collections::BTreeMap;

struct Survivor {
    /// `None` for a `__block` variable.
    class: Option<Class>,
    /// Whatever it may refer to.
    words: Vec<usize>,
}

pub fn count_leaks(body: impl FnOnce()) -> usize {
    super::watch(0);
    let (epoch, pool) = (threads::new_epoch(), Pools::current().push());
    body();
    Pools::current().pop(pool);

    let mut survivors = survivors_since(epoch);
    let mut excused = Vec::new();
    if !survivors.is_empty() {
        library::for_each_variable_word(&mut |word| excused.extend(survivors.remove(&word)));
    }
    side_table::for_each(|holder, extras| {
        let values = extras.associations.owned().map(Object::address);
        // An older holder, such as a class, is as good as a global.
        match survivors.get_mut(&holder) {
            Some(survivor) => survivor.words.extend(values),
            None => excused.push(Survivor { class: None, words: values.collect() }),
        }
    });
    while let Some(survivor) = excused.pop() {
        excused.extend(survivor.words.iter().filter_map(|word| survivors.remove(word)));
    }
    let mut counts = BTreeMap::<_, usize>::new();
    for class in survivors.values().filter_map(|survivor| survivor.class) {
        *counts.entry(class.name()).or_default() += 1;
    }
    for (name, count) in &counts {
        warning!("leaked {count} of class {}; `objarc leaks` says why", name.to_string_lossy());
    }
    counts.values().sum()
}

fn survivors_since(epoch: u32) -> Map<usize, Survivor> {
    let (mut survivors, mut held) = (Map::default(), Vec::<Object>::new());
    ledger::for_each_live(|live| {
        let object = object_at(live.address);
        // Holding the object keeps another thread from freeing it while its references are listed.
        let hold = || object.try_class().and_then(|_| object.header()).map(|header| header.try_retain());
        if live.serial < epoch {
            return;
        }
        let class = match (!live.is_variable).then(hold) {
            None => None,
            Some(None | Some(Retain::Deallocating)) => return,
            Some(Some(outcome)) => {
                held.extend((outcome == Retain::Done).then_some(object));
                Some(object.class().visible())
            }
        };
        let words = objarc_record::words(live.contents).map(|word| word as usize).collect();
        survivors.insert(live.address, Survivor { class, words });
    });
    let mut listers = Listers::new();
    for object in held {
        if let Some(Survivor { words, .. }) = survivors.get_mut(&object.address()) {
            listers.for_each_content(object, &mut |_, content| words.push(content.address()));
        }
        count::root_release(object);
    }
    survivors
}
