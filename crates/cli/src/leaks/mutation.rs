//! Damaged snapshots must be refused or analysed, and never cause a panic.

use super::analysis::{self, Catalogue};
use super::progress::Progress;
use super::report::Report;
use super::snapshot::{PAGE, Snapshot};
use super::{census::Census, json, retainers, text};
use crate::symbols::Symbols;
use objarc_record::{Cause, Message, Operation, Origin, Setter};

fn bytes(words: &[u64]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_ne_bytes()).collect()
}

/// Two objects in a cycle through a `malloc` block, one that has leaked, and one that a stack holds.
fn sample() -> Vec<Vec<u8>> {
    const CLASS: u64 = 0x5000;
    const HEAP: u64 = 0x10_0000;
    const STACK: u64 = 0x20_0000;
    let [first, second, lost, held] = [0x30_0000, 0x30_0020, 0x30_0040, 0x30_0060];
    let page = |words: &[u64]| [bytes(words), vec![0; PAGE as usize - 8 * words.len()]].concat();
    let (heap, stack) = (page(&[0, 0x21, first, 0, 0, PAGE - 0x20 + 1]), page(&[0, held]));
    let contents = [[CLASS, second, 0], [CLASS, 0, HEAP + 16], [CLASS, 0, 0]].map(|words| bytes(&words));
    let object = |address, contents| Message::Object {
        address,
        class: CLASS,
        count: 1,
        made: 1,
        serial: address as u32,
        dispose: 0,
        contents,
    };
    let ivar = |offset, ownership, name| Message::Ivar {
        offset,
        size: 8,
        ownership,
        setter: Setter::None,
        holds_objects: ownership != 0,
        name,
    };
    let cause = Cause::Misuse { operation: Operation::Release };
    let messages = [
        Message::Stopped { cause, stack: 1, stack_pointer: STACK, registers: &[], first_serial: 0 },
        Message::Dead {
            class: CLASS,
            address: 8,
            selector: b"release",
            made: 1,
            freed: 1,
            autoreleased: 0,
            pending: Origin::Return { site: 9 },
        },
        Message::Stack { id: 1, frames: &[1; 16] },
        Message::Class {
            address: CLASS,
            superclass: 0,
            size: 24,
            lists_references: false,
            counts_itself: false,
            name: b"Knot",
        },
        ivar(8, 1, b"_next"),
        ivar(16, 0, b"_vector"),
        object(first, &contents[0]),
        object(second, &contents[1]),
        object(lost, &contents[2]),
        Message::Association { holder: lost, target: held, key: 1, is_owned: false },
        object(held, &contents[2]),
        Message::Content { target: 3, label: b"item" },
        Message::Step { object: lost, operation: Operation::Retain, stack: 1, times: 2 },
        Message::PoolEntry { object: 5 },
        Message::Unpooled { class: CLASS, made: 1, origin: Origin::Autorelease { stack: 1 }, times: 1 },
        Message::Ignored { start: 0x1000, end: 0x2000 },
        Message::FinishedStack { start: 0x3000, end: 0x4000 },
        Message::Maps { text: b"100000-101000 rw-p 0 0 0 [heap]\n200000-201000 rw-p 0 0 0 [stack]\n" },
        Message::Memory { address: HEAP, contents: &heap },
        Message::Memory { address: STACK, contents: &stack },
        Message::End,
    ];
    let encode = |message: &Message| {
        let mut encoded = Vec::new();
        message.send(&mut |bytes| encoded.extend_from_slice(bytes));
        encoded
    };
    messages.iter().map(encode).collect()
}

fn check(mut input: &[u8]) -> Option<Report> {
    let snapshot = Snapshot::read(&mut input, |_| {}).ok()?;
    let mut catalogue = Catalogue::default();
    analysis::add_process(&mut catalogue, &snapshot, &Symbols::default(), &Progress::default());
    let (report, out) = (catalogue.report, &mut Vec::new());
    text::write(&report, out).and(retainers::write(&report, "Knot", out)).and(Census::of(&report).write(out)).unwrap();
    json::document(&report);
    Some(report)
}

#[test]
fn the_sample_has_its_three_faults() {
    let titles: Vec<_> = check(&sample().concat()).unwrap().findings.into_iter().map(|finding| finding.title).collect();
    let cycle = "Knot._vector → Knot._next → Knot";
    assert_eq!(titles, [cycle, "Knot has 1 retain that nothing releases", "an autorelease pool released a dead Knot"]);
}

#[test]
fn a_snapshot_that_breaks_off_is_refused() {
    let whole = sample().concat();
    assert!((0..whole.len()).step_by(7).all(|length| check(&whole[..length]).is_none()));
}

#[test]
fn damaged_snapshots_cause_no_panic() {
    let mut random = fastrand::Rng::with_seed(6);
    let mut analysed = 0;
    for _ in 0..1000 {
        let mut messages = sample();
        for _ in 0..random.usize(1..4) {
            let (one, other) = (random.usize(..messages.len()), random.usize(..messages.len()));
            let at = random.usize(..messages[one].len().min(64));
            match random.u8(..5) {
                0 => messages.insert(other, messages[one].clone()),
                1 => drop(messages.remove(one)),
                2 => messages[one].iter_mut().skip(at).take(8).for_each(|byte| *byte = 0xff),
                3 => messages[one][at] = 0,
                _ => messages[one][at] ^= 1 << random.u8(..8),
            }
        }
        analysed += usize::from(check(&messages.concat()).is_some());
    }
    assert!(analysed > 150, "only {analysed} were analysed");
}
