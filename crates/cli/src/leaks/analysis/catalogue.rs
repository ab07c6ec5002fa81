//! Adds types, labels and symbolised stacks to a report, once each.

use crate::leaks::graph::{Label, LabelId, Ownership, Type, TypeId, Via};
use crate::leaks::report::{Frame, Report, StackId};
use crate::leaks::snapshot::Snapshot;
use crate::symbols::{FunctionTraits, Symbols};
use objarc_record::Origin;
use rustc_hash::FxHashMap;
use std::hash::Hash;

/// The report, with the indices that keep its tables free of duplicates. It serves every process of a program.
#[derive(Default)]
pub struct Catalogue {
    pub report: Report,
    types: FxHashMap<Type, TypeId>,
    labels: FxHashMap<Label, LabelId>,
    frames: FxHashMap<Frame, u32>,
    stacks: FxHashMap<Vec<u32>, StackId>,
    /// By frame, for those that have debug information.
    pub traits: FxHashMap<u32, FunctionTraits>,
    /// These two are for one process.
    by_address: FxHashMap<u64, Vec<u32>>,
    by_number: FxHashMap<u32, StackId>,
}

fn intern<T: Clone + Eq + Hash>(index: &mut FxHashMap<T, u32>, table: &mut Vec<T>, value: T) -> u32 {
    *index.entry(value).or_insert_with_key(|value| {
        table.push(value.clone());
        table.len() as u32 - 1
    })
}

impl Catalogue {
    pub fn begin_process(&mut self) {
        self.by_address.clear();
        self.by_number.clear();
    }

    pub fn type_id(&mut self, value: Type) -> TypeId {
        intern(&mut self.types, &mut self.report.graph.types, value)
    }

    pub fn label(&mut self, via: Via, name: &str, class: Option<&str>, ownership: Ownership) -> LabelId {
        let label = Label { via, name: name.into(), class: class.map(String::from), ownership };
        intern(&mut self.labels, &mut self.report.graph.labels, label)
    }

    /// The frames that one return address stands for.
    pub fn frames_at(&mut self, symbols: &Symbols, address: u64) -> &[u32] {
        self.by_address.entry(address).or_insert_with(|| {
            let add = |activation: crate::symbols::Activation| {
                let frame = intern(&mut self.frames, &mut self.report.stacks.frames, activation.frame);
                self.traits.extend(activation.traits.map(|traits| (frame, traits)));
                frame
            };
            symbols.activations(address).into_iter().map(add).collect()
        })
    }

    pub fn stack_of_frames(&mut self, frames: Vec<u32>) -> StackId {
        if frames.is_empty() { 0 } else { intern(&mut self.stacks, &mut self.report.stacks.stacks, frames) }
    }

    fn stack_of_addresses(&mut self, symbols: &Symbols, addresses: &[u64]) -> StackId {
        let frames = addresses.iter().flat_map(|&address| self.frames_at(symbols, address).to_vec()).collect();
        self.stack_of_frames(frames)
    }

    /// The stack that has `number` in the snapshot.
    pub fn stack(&mut self, snapshot: &Snapshot, symbols: &Symbols, number: u32) -> StackId {
        if let Some(&known) = self.by_number.get(&number) {
            return known;
        }
        let stack = self.stack_of_addresses(symbols, snapshot.stacks.get(&number).map_or(&[], Vec::as_slice));
        *self.by_number.entry(number).or_insert(stack)
    }

    pub fn origin(&mut self, snapshot: &Snapshot, symbols: &Symbols, origin: Origin) -> StackId {
        match origin {
            Origin::Unknown => 0,
            Origin::Autorelease { stack } => self.stack(snapshot, symbols, stack),
            Origin::Return { site } => self.stack_of_addresses(symbols, &[site]),
        }
    }
}
