//! Finds every pointer to an object, whether or not it owns, and the `malloc` blocks on the way.

use super::Process;
use super::heap::Heap;
use super::layout::{Layout, Shape};
use super::memory::Memory;
use crate::leaks::graph::{Edge, Fate, Kind, LabelId, Node, NodeId, Ownership, Type, Via};
use crate::leaks::snapshot::{Association, Content, Object};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Finds an object from its address. The runtime sends the objects of each region together, in order.
struct Index {
    regions: FxHashMap<u64, Range<usize>>,
    offsets: Vec<u16>,
}

impl Index {
    fn new(objects: &[Object]) -> Self {
        let (mut regions, mut start) = (FxHashMap::default(), 0);
        for run in objects.chunk_by(|one, next| one.address >> 16 == next.address >> 16) {
            regions.insert(run[0].address >> 16, start..start + run.len());
            start += run.len();
        }
        Self { regions, offsets: objects.iter().map(|object| object.address as u16).collect() }
    }

    fn find(&self, address: u64) -> Option<NodeId> {
        let run = self.regions.get(&(address >> 16))?;
        Some((run.start + self.offsets[run.clone()].binary_search(&(address as u16)).ok()?) as NodeId)
    }
}

struct Scanner<'a> {
    memory: &'a Memory,
    index: Index,
    heap: Heap,
    /// For each `malloc` block, its node, or zero until something points to it.
    block_nodes: Vec<NodeId>,
    /// The blocks that have nodes, in the order of those.
    blocks: Vec<usize>,
    associations: Vec<Edge>,
}

impl Scanner<'_> {
    fn add_associations(&mut self, from: NodeId) {
        self.heap.edges.extend(std::iter::from_fn(|| self.associations.pop_if(|edge| edge.from == from)));
    }

    fn point(&mut self, from: NodeId, word: u64, label: LabelId, may_be_memory: bool) {
        let to = self.index.find(word).or_else(|| {
            let block = self.memory.block_at(Some(word).filter(|&word| may_be_memory && word >= 4096)?)?;
            if self.block_nodes[block] == 0 {
                self.block_nodes[block] = self.heap.roots().end + self.blocks.len() as NodeId;
                self.blocks.push(block);
            }
            Some(self.block_nodes[block])
        });
        self.heap.edges.extend(to.map(|to| Edge { from, to, label }));
    }
}

impl Process<'_> {
    pub fn scan(&mut self, memory: &Memory) -> Heap {
        let objects = &self.snapshot.objects;
        let (heap, index) = (Heap::new(objects.len()), Index::new(objects));
        let associations = self.associations(&index, heap.roots().start);
        let mut scanner = Scanner {
            memory,
            index,
            associations,
            heap,
            block_nodes: vec![0; memory.blocks.len()],
            blocks: Vec::new(),
        };
        self.scan_objects(&mut scanner);
        self.scan_roots(&mut scanner);

        let (type_id, label) = (self.plain_type(Kind::Memory, "malloc block"), self.pointer_label());
        let first = scanner.heap.nodes.len();
        while let Some(&block) = scanner.blocks.get(scanner.heap.nodes.len() - first) {
            let (range, from) = (memory.blocks[block].clone(), scanner.heap.nodes.len() as NodeId);
            let size = (range.end - range.start).try_into().unwrap_or(u32::MAX);
            scanner.heap.nodes.push(Node {
                address: range.start,
                size,
                count: 0,
                type_id,
                made: 0,
                fate: Fate::Leaked,
            });
            self.snapshot.words_in(range).for_each(|(_, word)| scanner.point(from, word, label, true));
        }
        scanner.heap.finish()
    }

    fn plain_type(&mut self, kind: Kind, name: &str) -> u32 {
        self.catalogue.type_id(Type { kind, name: name.into(), place: None, is_users: false })
    }

    fn pointer_label(&mut self) -> LabelId {
        self.catalogue.label(Via::Pointer, "", None, Ownership::Inferred)
    }

    fn scan_objects(&mut self, scanner: &mut Scanner) {
        let snapshot = self.snapshot;
        let mut layouts: FxHashMap<Shape, Layout> = FxHashMap::default();
        let labels: Vec<_> = snapshot
            .labels
            .iter()
            .map(|name| self.catalogue.label(Via::Content, name, None, Ownership::Strong))
            .collect();
        let (mut listed, block_class) = (snapshot.listed.iter().peekable(), self.block_class());
        for (from, object) in (0..).zip(&snapshot.objects) {
            self.progress.show("finding references", from as usize, snapshot.objects.len());
            let shape = self.shape(object, block_class);
            let layout = layouts.entry(shape).or_insert_with(|| self.layout(shape));
            let (&Object { address, size, count, .. }, contents) = (object, snapshot.contents(object));
            let made = self.stack(object.made);
            scanner.heap.nodes.push(Node { address, size, count, type_id: layout.type_id, made, fate: Fate::Leaked });
            scanner.heap.uncounted.extend(layout.counts_itself.then_some(from));
            scanner.heap.anchors.extend(layout.is_anchor.then_some(from));
            if layout.repeats.and_then(|at| Some(contents.get(at / 8)?.to_ne_bytes()[at % 8])) == Some(0) {
                scanner.heap.passing.push((from, from));
            }
            for field in &layout.fields {
                let words = contents.get(field.words.start..field.words.end.min(contents.len())).unwrap_or_default();
                words
                    .iter()
                    .filter(|&&word| word != 0)
                    .for_each(|&word| scanner.point(from, word, field.label, field.may_hold_memory));
            }
            while let Some(&Content { target, label, .. }) = listed.next_if(|content| content.holder == from) {
                scanner.point(from, target, labels[label as usize], false);
                // The run loop will give such a reference up by itself.
                if snapshot.labels[label as usize].starts_with("pending ") {
                    scanner.heap.passing.extend(scanner.index.find(target).map(|target| (from, target)));
                }
            }
            scanner.add_associations(from);
        }
    }

    /// Sorted so that the first holder's are last. What a class or a literal holds counts as a global's.
    fn associations(&mut self, index: &Index, globals: NodeId) -> Vec<Edge> {
        let (snapshot, mut labels) = (self.snapshot, FxHashMap::default());
        let edge = |&Association { holder, target, key, is_owned }| {
            let label = *labels.entry((key, is_owned)).or_insert_with(|| {
                let ownership = if is_owned { Ownership::Strong } else { Ownership::Unretained };
                self.catalogue.label(Via::Association, &self.symbols.variable(key).unwrap_or_default(), None, ownership)
            });
            Some(Edge { from: index.find(holder).unwrap_or(globals), to: index.find(target)?, label })
        };
        let mut edges: Vec<_> = snapshot.associations.iter().filter_map(edge).collect();
        edges.sort_by_key(|edge| std::cmp::Reverse(edge.from));
        edges
    }

    fn scan_roots(&mut self, scanner: &mut Scanner) {
        let (snapshot, memory, pointer) = (self.snapshot, scanner.memory, self.pointer_label());
        for name in Heap::ROOT_NAMES {
            let type_id = self.plain_type(Kind::Root, name);
            scanner.heap.nodes.push(Node { address: 0, size: 0, count: 0, type_id, made: 0, fate: Fate::Reachable });
        }
        let [globals, stacks, other, pools] = scanner.heap.root_ids();
        scanner.add_associations(globals);
        for (address, word) in snapshot.words_in_all(&memory.globals) {
            if scanner.index.find(word).is_some() || memory.block_at(word).is_some() {
                let name = self.symbols.variable(address).unwrap_or_default();
                let label = self.catalogue.label(Via::Global, &name, None, Ownership::Inferred);
                scanner.point(globals, word, label, true);
            }
        }
        let registers =
            snapshot.threads.iter().flat_map(|thread| thread.all.iter().copied().chain([thread.stack_pointer]));
        registers
            .chain(snapshot.words_in_all(&memory.stacks).map(|(_, word)| word))
            .for_each(|word| scanner.point(stacks, word, pointer, true));
        snapshot.words_in_all(&memory.other).for_each(|(_, word)| scanner.point(other, word, pointer, true));
        let label = self.catalogue.label(Via::Pool, "", None, Ownership::Strong);
        snapshot.pooled.iter().for_each(|&object| scanner.point(pools, object, label, false));
    }
}
