//! Groups what is unreachable into findings: cycles, and objects that have a retain too many.

use super::Process;
use super::components::Components;
use super::cycles::{Cycle, Finder, HopKey};
use super::heap::Heap;
use crate::leaks::graph::{Fate, Graph, Kind, NodeId, TypeId};
use crate::leaks::report::{Frame, StackId, Stacks};
use crate::symbols::names;
use rustc_hash::FxHashMap;
use std::hash::Hash;

/// How many different links may be broken in one component before the rest is left for the next run.
const ROUNDS: usize = 12;

/// Identical cases, and what they keep alive.
pub struct Group<T> {
    pub first: T,
    pub cases: usize,
    pub objects: usize,
    pub bytes: u64,
}

struct Groups<K, T> {
    index: FxHashMap<K, usize>,
    list: Vec<Group<T>>,
}

impl<K: Eq + Hash, T> Groups<K, T> {
    fn new() -> Self {
        Self { index: FxHashMap::default(), list: Vec::new() }
    }

    fn add(&mut self, key: K, case: T, (objects, bytes): Kept) {
        let index = *self.index.entry(key).or_insert_with(|| {
            self.list.push(Group { first: case, cases: 0, objects: 0, bytes: 0 });
            self.list.len() - 1
        });
        let group = &mut self.list[index];
        (group.cases, group.objects, group.bytes) = (group.cases + 1, group.objects + objects, group.bytes + bytes);
    }
}

/// A number of objects, and their bytes.
type Kept = (usize, u64);

/// Counts each node towards the first finding that keeps it alive.
struct Tally<'a> {
    heap: &'a Heap,
    graph: &'a Graph,
    is_claimed: Vec<bool>,
}

impl Tally<'_> {
    fn claim(&mut self, seeds: &[NodeId]) -> Kept {
        let (mut objects, mut bytes, mut pending) = (0, 0, seeds.to_vec());
        let fate = self.heap.node(seeds[0]).fate;
        seeds.iter().for_each(|&seed| self.is_claimed[seed as usize] = true);
        while let Some(id) = pending.pop() {
            let node = self.heap.node(id);
            objects += usize::from(matches!(self.graph.types[node.type_id as usize].kind, Kind::Object | Kind::Block));
            bytes += u64::from(node.size);
            let targets =
                self.heap.edges_of(id).iter().map(|edge| edge.to).filter(|&to| self.heap.node(to).fate == fate);
            pending.extend(targets.filter(|&to| !std::mem::replace(&mut self.is_claimed[to as usize], true)));
        }
        (objects, bytes)
    }
}

/// Whether a library made the object for itself, so that the program could do nothing about it.
fn is_librarys_own(stacks: &Stacks, made: StackId) -> bool {
    let is_setup = |frame: &Frame| {
        names::class_and_selector(&frame.function)
            .is_some_and(|(_, selector)| ["initialize", "load"].contains(&selector))
    };
    stacks.site(made).is_none() || stacks.get(made).take_while(|frame| !frame.is_users).any(is_setup)
}

impl Process<'_> {
    /// Also settles the fate of the unreachable nodes that no finding keeps alive.
    pub fn find_leaks(&self, heap: &mut Heap, unexplained: &[u32]) -> (Vec<Group<Cycle>>, Vec<Group<NodeId>>) {
        let (graph, stacks) = (&self.catalogue.report.graph, &self.catalogue.report.stacks);
        let type_of = |id: NodeId| &graph.types[heap.node(id).type_id as usize];
        let mut noise = FxHashMap::default();
        let mut is_programs = |id: NodeId| {
            let node = heap.node(id);
            let is_noise = || *noise.entry(node.made).or_insert_with(|| is_librarys_own(stacks, node.made));
            type_of(id).is_users || node.fate == Fate::Leaked && heap.is_object(id) && !{ is_noise }()
        };
        let members: Vec<_> =
            (0..heap.nodes.len() as NodeId).filter(|&id| heap.node(id).fate != Fate::Reachable).collect();
        let components = Components::new(heap, &members, |_| true);
        let mut finder = Finder::new(heap, graph, &self.snapshot.objects);
        let mut tally = Tally { heap, graph, is_claimed: vec![false; heap.nodes.len()] };

        // A cycle is a fault of its own, even where another keeps it alive.
        let mut is_knot =
            |component: &[NodeId]| finder.has_cycle(component) && component.iter().any(|&id| is_programs(id));
        let is_knot: Vec<bool> = components.iter().map(&mut is_knot).collect();
        for (component, _) in components.iter().zip(&is_knot).filter(|(_, is_knot)| **is_knot) {
            component.iter().for_each(|&id| tally.is_claimed[id as usize] = true);
        }
        let (mut cycles, mut leaks) = (Groups::new(), Groups::new());
        let mut sites: FxHashMap<StackId, Option<&Frame>> = FxHashMap::default();
        let (mut knotted, mut done) = (Vec::new(), 0);
        for (component, is_knot) in components.iter().zip(is_knot) {
            done += component.len();
            self.progress.show("finding cycles", done, members.len());
            let (id, node) = (component[0], heap.node(component[0]));
            if is_knot {
                add_cycle(&mut cycles, &mut finder, heap, component, tally.claim(component));
                knotted.extend(component);
            } else if !tally.is_claimed[id as usize]
                && node.fate == Fate::Leaked
                && unexplained.get(id as usize).is_some_and(|&count| count > 0)
                && is_programs(id)
            {
                let site = *sites.entry(node.made).or_insert_with(|| stacks.site(node.made));
                let key: (TypeId, _) = (node.type_id, site.map(std::ptr::from_ref));
                leaks.add(key, id, tally.claim(&[id]));
            }
        }
        for _ in 1..ROUNDS {
            let rest = Components::new(heap, &std::mem::take(&mut knotted), |edge| !finder.is_cut[edge]);
            for component in rest.iter() {
                if finder.has_cycle(component) && component.iter().any(|&id| is_programs(id)) {
                    add_cycle(&mut cycles, &mut finder, heap, component, tally.claim(component));
                    knotted.extend(component);
                }
            }
            if knotted.is_empty() {
                break;
            }
        }
        for (is_claimed, node) in tally.is_claimed.into_iter().zip(&mut heap.nodes) {
            if node.fate == Fate::Leaked && !is_claimed {
                node.fate = Fate::Pending;
            }
        }
        (cycles.list, leaks.list)
    }
}

fn add_cycle(
    cycles: &mut Groups<(Vec<HopKey>, Fate), Cycle>,
    finder: &mut Finder,
    heap: &Heap,
    component: &[NodeId],
    kept: Kept,
) {
    if let Some(cycle) = finder.take_cycle(component) {
        let mut key: Vec<_> = cycle.hops.iter().map(|hop| hop.key(heap)).collect();
        key.sort_unstable();
        key.dedup();
        cycles.add((key, heap.node(component[0]).fate), cycle, kept);
    }
}
