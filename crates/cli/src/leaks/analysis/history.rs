//! Folds away the retains and releases of an object that balance each other.

use super::Process;
use crate::leaks::report::{Frame, StackId, Stacks, Step};
use crate::symbols::names;
use objarc_record::Operation;

struct Entry {
    operation: Operation,
    stack: StackId,
    times: u64,
}

impl Entry {
    fn gains(&self) -> bool {
        matches!(self.operation, Operation::Alloc | Operation::Retain | Operation::Claim)
    }
}

/// Whether a gain and a loss with these stacks belong together.
type Kinship = fn(&Stacks, &Entry, &Entry) -> bool;

/// From the surest down.
const KINSHIPS: [Kinship; 4] = [
    // The same function took and gave up the reference.
    |stacks, gain, loss| alike(stacks, gain, loss, |site| Some(&site.function)) && gain.operation != Operation::Alloc,
    // A block's helpers, or the methods of one class, as when -dealloc releases what a setter retained.
    |stacks, gain, loss| alike(stacks, gain, loss, owner) && gain.operation != Operation::Alloc,
    |stacks, gain, loss| alike(stacks, gain, loss, |site| Some(&site.function)),
    // The function that gave it up was on the stack when it was taken, as when one returns an owned object to it.
    |stacks, gain, loss| {
        stacks.site(loss.stack).is_some_and(|site| stacks.get(gain.stack).any(|frame| frame.function == site.function))
    },
];

fn owner(site: &Frame) -> Option<&str> {
    let is_helper = names::is_block_helper(&site.function);
    if is_helper { Some("block") } else { names::class_and_selector(&site.function).map(|(class, _)| class) }
}

fn alike(stacks: &Stacks, one: &Entry, other: &Entry, key: impl Fn(&Frame) -> Option<&str>) -> bool {
    let key = |entry: &Entry| stacks.site(entry.stack).and_then(&key);
    key(one).is_some() && key(one) == key(other)
}

impl Process<'_> {
    /// Empty unless `--history` covers the object.
    pub fn history(&mut self, address: u64, made: StackId) -> Vec<Step> {
        let steps = self.snapshot.histories.get(&address);
        let Some(steps) = steps.map(Vec::as_slice) else { return Vec::new() };
        let mut entries = vec![Entry { operation: Operation::Alloc, stack: made, times: 1 }];
        for step in steps.iter().filter(|step| step.operation != Operation::Alloc) {
            entries.push(Entry { operation: step.operation, stack: self.stack(step.stack), times: step.times });
        }
        let stacks = &self.catalogue.report.stacks;
        for is_kin in KINSHIPS {
            for loss in 0..entries.len() {
                // The latest gain before the loss is the likeliest.
                for gain in (0..loss).rev().chain(loss + 1..entries.len()) {
                    let times = entries[gain].times.min(entries[loss].times);
                    if times > 0
                        && entries[gain].gains()
                        && !entries[loss].gains()
                        && is_kin(stacks, &entries[gain], &entries[loss])
                    {
                        entries[gain].times -= times;
                        entries[loss].times -= times;
                    }
                }
            }
        }
        let step = |entry: Entry| {
            let operation = match entry.operation {
                Operation::Alloc => "alloc",
                Operation::Retain | Operation::Claim => "retain",
                Operation::Release => "release",
                _ => "autorelease",
            };
            Step { operation, times: entry.times, stack: entry.stack }
        };
        entries.into_iter().filter(|entry| entry.times > 0).map(step).collect()
    }
}
