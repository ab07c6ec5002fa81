//! Decides which pointers own their targets, and so what is reachable.
//!
//! A strong reference that the compiler vouches for accounts for one of its target's retains. Any other pointer can
//! own only if retains are left over. So a stale pointer on a stack hides no cycle, and an unretained one makes none.

use super::Process;
use super::heap::Heap;
use crate::leaks::graph::{Edge, Fate, Label, LabelId, NodeId, Ownership, Via};
use crate::leaks::report::StackId;
use crate::symbols::names;
use objarc_record::Cause;
use rustc_hash::{FxHashMap, FxHashSet};

struct Counts<'a> {
    ownership: &'a [Ownership],
    /// For each object, the retains that no strong reference accounts for.
    spare: Vec<u32>,
    /// Objects whose count says nothing, so that any pointer may own them.
    is_unsure: Vec<bool>,
}

impl Counts<'_> {
    fn of(&self, edge: &Edge) -> Ownership {
        self.ownership[edge.label as usize]
    }

    fn may_own(&self, edge: &Edge) -> bool {
        let to = edge.to as usize;
        self.of(edge) == Ownership::Strong || self.spare.get(to).is_none_or(|&spare| spare > 0 || self.is_unsure[to])
    }
}

/// Gives `fate` to `seeds` and to all that they lead to, if that has a worse one.
fn spread(heap: &mut Heap, seeds: impl IntoIterator<Item = NodeId>, fate: Fate) {
    let mut pending = Vec::new();
    let improve = |heap: &mut Heap, pending: &mut Vec<NodeId>, id: NodeId| {
        let node = &mut heap.nodes[id as usize];
        if node.fate == Fate::Leaked || node.fate == Fate::Scheduled && fate == Fate::Reachable {
            node.fate = fate;
            pending.push(id);
        }
    };
    seeds.into_iter().for_each(|seed| improve(heap, &mut pending, seed));
    while let Some(from) = pending.pop() {
        if fate == Fate::Scheduled || heap.anchors.binary_search(&from).is_err() {
            heap.edge_range(from).for_each(|edge| improve(heap, &mut pending, heap.edges[edge].to));
        }
    }
}

/// Marks what `seeds` keep alive, directly or through a run loop or a notification centre.
fn reach(heap: &mut Heap, seeds: Vec<NodeId>) {
    spread(heap, seeds, Fate::Reachable);
    let anchors = heap.anchors.iter().filter(|&&anchor| heap.node(anchor).fate == Fate::Reachable);
    let scheduled: Vec<_> = anchors.flat_map(|&anchor| heap.edges_of(anchor)).map(|edge| edge.to).collect();
    spread(heap, scheduled, Fate::Scheduled);
    let passing: Vec<_> =
        heap.passing.iter().filter(|pair| heap.node(pair.0).fate != Fate::Leaked).map(|pair| pair.1).collect();
    spread(heap, passing, Fate::Reachable);
}

impl Process<'_> {
    /// Sets each node's fate, and leaves only the edges that own. Returns each object's retains that nothing explains.
    pub fn settle_ownership(&mut self, heap: &mut Heap, running: &FxHashSet<String>) -> Vec<u32> {
        let ownership: Vec<_> = self.catalogue.report.graph.labels.iter().map(|label| label.ownership).collect();
        let objects = &heap.nodes[..heap.objects().len()];
        let mut counts = Counts {
            ownership: &ownership,
            spare: objects.iter().map(|node| node.count).collect(),
            is_unsure: vec![false; objects.len()],
        };
        heap.uncounted.iter().for_each(|&object| counts.is_unsure[object as usize] = true);
        for edge in heap
            .edges
            .iter()
            .filter(|edge| ownership[edge.label as usize] == Ownership::Strong && heap.is_object(edge.to))
        {
            let spare = &mut counts.spare[edge.to as usize];
            counts.is_unsure[edge.to as usize] |= *spare == 0;
            *spare = spare.saturating_sub(1);
        }
        heap.retain_edges(|edge| counts.may_own(edge));

        // A program that is ending has no further use for what only its pools hold.
        let [globals, stacks, other, pools] = heap.root_ids();
        let roots =
            [globals, stacks, other].into_iter().chain((self.snapshot.cause != Some(Cause::Exit)).then_some(pools));
        let mut seeds: Vec<_> = roots.flat_map(|root| heap.edges_of(root)).map(|edge| edge.to).collect();
        // What is deallocating is in the hands of some thread, and another snapshot answers for older objects.
        let is_excused = |&id: &NodeId| {
            heap.node(id).count == 0 || self.snapshot.objects[id as usize].serial < self.snapshot.first_serial
        };
        seeds.extend(heap.objects().filter(is_excused));
        reach(heap, seeds);
        let dropped = self.held_by_running_functions(heap, &counts, running);
        reach(heap, dropped);
        self.allot(heap, counts)
    }

    /// An optimiser drops a pointer that a function will not use again, even though the function still owns the object.
    /// So an object is excused if it may have been returned to an optimised function that has yet to return itself.
    fn held_by_running_functions(&mut self, heap: &Heap, counts: &Counts, running: &FxHashSet<String>) -> Vec<NodeId> {
        if running.is_empty() {
            return Vec::new();
        }
        let mut spare = counts.spare.clone();
        for edge in heap.edges.iter().filter(|edge| heap.is_object(edge.to)) {
            let is_possible = matches!(counts.of(edge), Ownership::Declared | Ownership::Inferred);
            spare[edge.to as usize] = spare[edge.to as usize].saturating_sub(is_possible.into());
        }
        let mut by_stack: FxHashMap<StackId, Vec<NodeId>> = FxHashMap::default();
        for id in heap.objects().filter(|&id| heap.node(id).fate == Fate::Leaked && spare[id as usize] > 0) {
            by_stack.entry(heap.node(id).made).or_default().push(id);
        }
        // One variable holds one object, so a line that has made many has lost them.
        let most = self.snapshot.threads.len();
        by_stack.retain(|&stack, objects| objects.len() < most.max(2) && self.may_be_in_a_variable(stack, running));
        let excused: Vec<_> = by_stack.into_values().flatten().collect();
        if !excused.is_empty() {
            self.catalogue.report.notes.push(format!(
                "nothing points to {}, made by optimised functions that were still running and may own them; -O0 would tell",
                crate::leaks::words::counted(excused.len(), "object")
            ));
        }
        excused
    }

    fn may_be_in_a_variable(&self, made: StackId, running: &FxHashSet<String>) -> bool {
        let stacks = &self.catalogue.report.stacks;
        for &index in &stacks.stacks[made as usize] {
            let (frame, traits) = (&stacks.frames[index as usize], self.catalogue.traits.get(&index));
            let is_factory = || {
                frame.function.starts_with('+')
                    || names::class_and_selector(&frame.function)
                        .is_some_and(|(_, selector)| selector.starts_with("init"))
            };
            if !frame.is_users {
                continue;
            } else if running.contains(&frame.function) {
                return traits.is_none_or(|traits| traits.is_optimised);
            } else if !traits.map_or_else(is_factory, |traits| traits.returns_pointer) {
                break;
            }
        }
        false
    }

    /// Where an unreachable object has more pointers to it than spare retains, the likeliest get them.
    fn allot(&self, heap: &mut Heap, counts: Counts) -> Vec<u32> {
        let labels = &self.catalogue.report.graph.labels;
        let is_in_doubt = |edge: &Edge| {
            counts.of(edge) != Ownership::Strong
                && heap.is_object(edge.to)
                && heap.node(edge.to).fate != Fate::Reachable
        };
        let serial = |id: NodeId| self.snapshot.objects.get(id as usize).map_or(u32::MAX, |object| object.serial);
        let mut doubtful: Vec<usize> = (0..heap.edges.len()).filter(|&edge| is_in_doubt(&heap.edges[edge])).collect();
        // An owner tends to be older than what it owns.
        doubtful.sort_by_cached_key(|&edge| {
            (heap.edges[edge].to, counts.of(&heap.edges[edge]), serial(heap.edges[edge].from))
        });

        // An ivar that cannot be an owner in one object is taken not to be in any.
        let mut disowned: FxHashSet<LabelId> = FxHashSet::default();
        for rivals in doubtful.chunk_by(|&one, &next| heap.edges[one].to == heap.edges[next].to) {
            let to = heap.edges[rivals[0]].to as usize;
            let losers = rivals.iter().skip(if counts.is_unsure[to] { usize::MAX } else { counts.spare[to] as usize });
            let is_plain_ivar = |label: &Label| label.via == Via::Ivar && label.ownership == Ownership::Inferred;
            disowned.extend(
                losers.map(|&edge| heap.edges[edge].label).filter(|&label| is_plain_ivar(&labels[label as usize])),
            );
        }
        let Counts { mut spare, is_unsure, .. } = counts;
        let mut is_dropped = vec![false; heap.edges.len()];
        for index in doubtful {
            let Edge { to, label, .. } = heap.edges[index];
            let may_own = labels[label as usize].ownership != Ownership::Unretained && !disowned.contains(&label);
            let owns = may_own && (spare[to as usize] > 0 || is_unsure[to as usize]);
            spare[to as usize] = spare[to as usize].saturating_sub(owns.into());
            is_dropped[index] = !owns;
        }
        let mut is_dropped = is_dropped.into_iter();
        heap.retain_edges(|_| is_dropped.next() == Some(false));
        spare
    }
}
