//! Chooses the part of a graph that a page has room for, and counts the references to and from the rest.

use crate::leaks::graph::{Edge, Graph, Kind, LabelId, NodeId, TypeId};
use crate::leaks::report::{Finding, Report};
use crate::leaks::retainers::Search;
use rustc_hash::{FxHashMap, FxHashSet};

pub const MOST_FINDINGS: usize = 500;
const MOST_NODES: usize = 20_000;
/// Beyond those that draw a cycle or a path from a root.
const MOST_EDGES: usize = 60_000;
const EXAMPLES_PER_TYPE: usize = 20;
const MOST_RETAINERS: usize = 12;
/// How many of a node's references are followed before its neighbours get a turn.
const FAN_OUT: usize = 16;
/// How much of each end of a long cycle is drawn.
const RING_END: usize = 4;

/// The nodes that draw a finding, and how many are left out after the first half of them.
pub fn ring(finding: &Finding) -> (Vec<NodeId>, usize) {
    match finding.nodes.len().saturating_sub(2 * RING_END) {
        0..=2 => (finding.nodes.clone(), 0),
        skipped => ([&finding.nodes[..RING_END], &finding.nodes[RING_END + skipped..]].concat(), skipped),
    }
}

/// References of one kind, between a chosen node and nodes of one type.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bundle {
    pub node: NodeId,
    pub is_incoming: bool,
    pub label: LabelId,
    pub other: TypeId,
}

pub struct Sample<'a> {
    graph: &'a Graph,
    search: Search,
    is_chosen: Vec<bool>,
    pub nodes: Vec<NodeId>,
    pub edges: Vec<Edge>,
    /// The references that are not in `edges`.
    pub omitted: FxHashMap<Bundle, usize>,
}

impl<'a> Sample<'a> {
    pub fn new(report: &'a Report) -> Self {
        let graph = &report.graph;
        let mut sample = Self {
            graph,
            search: Search::new(report),
            is_chosen: vec![false; graph.nodes.len()],
            nodes: Vec::new(),
            edges: Vec::new(),
            omitted: FxHashMap::default(),
        };
        let rings: Vec<_> = report.findings.iter().take(MOST_FINDINGS).map(|finding| ring(finding).0).collect();
        rings.iter().flatten().for_each(|&id| sample.choose(id));
        rings.iter().flatten().for_each(|&id| sample.choose_with_retainers(id));
        sample.spread(MOST_NODES / 3);
        sample.choose_examples();
        sample.spread(MOST_NODES);
        if graph.nodes.len() <= MOST_NODES {
            (0..graph.nodes.len() as NodeId).for_each(|id| sample.choose(id));
        }
        let steps = rings.iter().flat_map(|ring| ring.iter().copied().zip(ring.iter().copied().cycle().skip(1)));
        sample.divide_edges(&steps.collect());
        sample
    }

    /// The next node on the shortest path from a root or a finding.
    pub fn retainer(&self, id: NodeId) -> Option<NodeId> {
        self.search.came_by[id as usize].map(|edge| edge.from)
    }

    fn choose(&mut self, id: NodeId) {
        if self.nodes.len() < MOST_NODES && !std::mem::replace(&mut self.is_chosen[id as usize], true) {
            self.nodes.push(id);
        }
    }

    fn choose_with_retainers(&mut self, id: NodeId) {
        let path: Vec<_> = std::iter::successors(Some(id), |&id| self.retainer(id)).take(1 + MOST_RETAINERS).collect();
        path.into_iter().for_each(|id| self.choose(id));
    }

    /// Adds what the chosen nodes hold, nearest first.
    fn spread(&mut self, limit: usize) {
        let (edges, mut next) = (&self.graph.edges, 0);
        while let Some(&id) = self.nodes.get(next).filter(|_| self.nodes.len() < limit) {
            let held = edges[edges.partition_point(|edge| edge.from < id)..].iter().take_while(|edge| edge.from == id);
            held.take(FAN_OUT).for_each(|edge| self.choose(edge.to));
            next += 1;
        }
    }

    /// Takes examples of each type in turn. Those that are kept alive in different ways come first.
    fn choose_examples(&mut self) {
        let graph = self.graph;
        let mut examples = vec![(Vec::new(), Vec::new()); graph.types.len()];
        let mut is_seen = vec![false; graph.nodes.len() + 1];
        for (id, (node, &path)) in (0..).zip(graph.nodes.iter().zip(&self.search.path_of)) {
            let (distinct, alike) = &mut examples[node.type_id as usize];
            let list = if std::mem::replace(&mut is_seen[path as usize], true) { alike } else { distinct };
            if list.len() < EXAMPLES_PER_TYPE {
                list.push(id);
            }
        }
        let mut types: Vec<_> = graph.types.iter().zip(examples).collect();
        types.sort_by_key(|(kind, _)| (kind.kind != Kind::Root, !kind.is_users));
        for turn in 0..EXAMPLES_PER_TYPE {
            let ids = types.iter().filter_map(|(_, (distinct, alike))| distinct.iter().chain(alike).nth(turn));
            ids.for_each(|&id| self.choose_with_retainers(id));
        }
    }

    fn divide_edges(&mut self, steps: &FxHashSet<(NodeId, NodeId)>) {
        let mut kept = FxHashSet::default();
        for &edge in &self.graph.edges {
            let Edge { from, to, label } = edge;
            let is_wanted = self.is_chosen[from as usize]
                && self.is_chosen[to as usize]
                && (kept.len() < MOST_EDGES || self.retainer(to) == Some(from) || steps.contains(&(from, to)));
            if is_wanted && kept.insert((from, to, label)) {
                self.edges.push(edge);
                continue;
            }
            for (node, other, is_incoming) in [(from, to, false), (to, from, true)] {
                if self.is_chosen[node as usize] {
                    let bundle = Bundle { node, is_incoming, label, other: self.graph.node(other).type_id };
                    *self.omitted.entry(bundle).or_default() += 1;
                }
            }
        }
    }
}
