//! Turns a snapshot into a graph and findings.
//!
//! `memory` sorts the address space, and `scan` finds the pointers in it with the help of `layout`. `ownership` decides
//! which of them own. `leaked` and `cycles` group what is then unreachable, and the rest put it into words.

mod catalogue;
mod components;
mod cycles;
mod heap;
mod history;
mod layout;
mod leaked;
mod memory;
mod misuse;
mod ownership;
mod scan;
mod wording;

pub use catalogue::Catalogue;

use super::graph::{Edge, NodeId, TypeId};
use super::progress::Progress;
use super::report::{Detail, Finding, StackId};
use super::snapshot::Snapshot;
use crate::symbols::Symbols;
use heap::Heap;
use memory::Memory;
use objarc_record::Origin;
use rustc_hash::{FxHashMap, FxHashSet};

/// The analysis of one process.
struct Process<'a> {
    snapshot: &'a Snapshot,
    symbols: &'a Symbols,
    catalogue: &'a mut Catalogue,
    progress: &'a Progress,
    /// For each type of block, the function that it is written in.
    lasting_names: FxHashMap<TypeId, String>,
}

/// Adds the process to the catalogue's report. Returns the stack of the thread that took the snapshot.
pub fn add_process(catalogue: &mut Catalogue, snapshot: &Snapshot, symbols: &Symbols, progress: &Progress) -> StackId {
    catalogue.begin_process();
    let mut process = Process { snapshot, symbols, catalogue, progress, lasting_names: FxHashMap::default() };
    let memory = Memory::new(snapshot, symbols);
    if memory.is_heap_opaque {
        let gap = "malloc's heap is damaged or was being changed, so leaks that it points to are missed";
        process.catalogue.report.gaps.push(gap.into());
    }
    let mut heap = process.scan(&memory);
    let running = process.running_functions(&memory);
    let unexplained = process.settle_ownership(&mut heap, &running);
    let (cycles, leaks) = process.find_leaks(&mut heap, &unexplained);

    let anchors = wording::anchors(&heap);
    let mut findings: Vec<_> = cycles.into_iter().map(|group| process.cycle_finding(&heap, &anchors, group)).collect();
    process.note_scheduled(&heap, &anchors, &findings);
    findings.extend(leaks.into_iter().map(|group| process.leak_finding(&heap, &unexplained, group)));
    findings.extend(process.misuse_findings());
    process.publish(heap, findings);
    process.stack(snapshot.stack)
}

impl Process<'_> {
    fn stack(&mut self, number: u32) -> StackId {
        self.catalogue.stack(self.snapshot, self.symbols, number)
    }

    fn origin(&mut self, origin: Origin) -> StackId {
        self.catalogue.origin(self.snapshot, self.symbols, origin)
    }

    /// The program's functions that have yet to return. Other threads' are found by their return addresses.
    fn running_functions(&mut self, memory: &Memory) -> FxHashSet<String> {
        let (snapshot, symbols) = (self.snapshot, self.symbols);
        let own = snapshot.threads[0].stack_pointer;
        let stacks = memory.stacks.iter().filter(|stack| !stack.contains(&own));
        let words = stacks.flat_map(|stack| snapshot.words_in(stack.clone())).map(|(_, word)| word);
        let registers = snapshot.threads[1..].iter().flat_map(|thread| thread.all.iter().copied());
        let known = snapshot.stacks.get(&snapshot.stack).into_iter().flatten().copied();
        let addresses: FxHashSet<u64> =
            words.chain(registers).chain(known).filter(|&word| symbols.is_users_code(word)).collect();
        let frames: Vec<u32> =
            addresses.into_iter().flat_map(|address| self.catalogue.frames_at(symbols, address).to_vec()).collect();
        let frames = frames.into_iter().map(|frame| &self.catalogue.report.stacks.frames[frame as usize]);
        frames.filter(|frame| frame.is_users).map(|frame| frame.function.clone()).collect()
    }

    /// Adds the graph after those of earlier processes, and merges findings with their like.
    fn publish(&mut self, heap: Heap, findings: Vec<Finding>) {
        let report = &mut self.catalogue.report;
        let base = report.graph.nodes.len() as NodeId;
        if base == 0 {
            (report.graph.nodes, report.graph.edges) = (heap.nodes, heap.edges);
        } else {
            report.graph.nodes.extend(heap.nodes);
            report.graph.edges.extend(heap.edges.iter().map(|edge| Edge {
                from: base + edge.from,
                to: base + edge.to,
                ..*edge
            }));
        }
        let identity = |finding: &Finding| (finding.title.clone(), finding.signature.clone(), finding.help.clone());
        let mut known: FxHashMap<_, _> = report.findings.iter().map(identity).zip(0..).collect();
        for mut finding in findings {
            finding.nodes.iter_mut().for_each(|node| *node += base);
            if let Detail::Cycle { links, .. } = &mut finding.detail {
                links.iter_mut().for_each(|link| (link.from, link.to) = (base + link.from, base + link.to));
            }
            let index: usize = *known.entry(identity(&finding)).or_insert(report.findings.len());
            match report.findings.get_mut(index) {
                Some(like) => {
                    like.cases = like.cases.saturating_add(finding.cases);
                    (like.objects, like.bytes) = (like.objects + finding.objects, like.bytes + finding.bytes);
                }
                None => report.findings.push(finding),
            }
        }
    }
}
