//! The reader of the snapshots that `objarc leaks` takes: it refuses damage, and what it accepts can be looked into.

#![no_main]

#[path = "../../crates/cli/src/leaks/snapshot.rs"]
mod snapshot;

/// The real module also stops threads.
mod pause {
    pub struct Registers {
        pub stack_pointer: u64,
        pub all: Vec<u64>,
    }
}

use objarc_record::{Cause, Mapping, Message};
use snapshot::{PAGE, Snapshot};
use std::io::Read;

/// Puts the input between a snapshot's start, with one page of memory, and its end.
fn read(middle: &[u8]) -> Option<Snapshot> {
    let (mut start, mut end) = (Vec::new(), Vec::new());
    for message in [
        Message::Stopped { cause: Cause::Exit, stack: 0, stack_pointer: 0, registers: &[], first_serial: 0 },
        Message::Memory { address: PAGE, contents: &[1; PAGE as usize] },
    ] {
        message.send(&mut |bytes| start.extend_from_slice(bytes));
    }
    Message::End.send(&mut |bytes| end.extend_from_slice(bytes));
    Snapshot::read(&mut start.as_slice().chain(middle).chain(&end[..]), |_| {}).ok()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    Mapping::all(bytes).for_each(drop);
    let Some(snapshot) = read(bytes) else { return };
    for object in &snapshot.objects {
        assert_eq!(snapshot.contents(object).len(), object.size as usize / 8);
        snapshot.ancestry(object.class).for_each(drop);
    }
    for range in snapshot.ignored.iter().chain(&snapshot.finished_stacks) {
        for (address, word) in snapshot.words_in(range.clone()) {
            assert!(range.contains(&address) && snapshot.word(address) == word);
        }
        snapshot.next_page(range.clone());
    }
});
