//! Finds the cycles in a component, and chooses the link of each that should be broken.

use super::heap::Heap;
use crate::leaks::graph::{Graph, Kind, Label, LabelId, NodeId, Type, TypeId, Via};
use crate::leaks::snapshot::Object;

/// From one object or block to the next, through any `malloc` blocks and `__block` variable.
#[derive(Clone, Copy)]
pub struct Hop {
    pub from: NodeId,
    pub to: NodeId,
    pub label: LabelId,
    /// The least sure of the edges' labels.
    pub weakest: LabelId,
    pub passes_memory: bool,
    pub passes_variable: bool,
}

/// What identical hops have in common.
pub type HopKey = (TypeId, LabelId, TypeId);

impl Hop {
    pub fn key(&self, heap: &Heap) -> HopKey {
        (heap.node(self.from).type_id, self.label, heap.node(self.to).type_id)
    }
}

pub struct Cycle {
    /// The last is the one to break.
    pub hops: Vec<Hop>,
    pub nodes: Vec<NodeId>,
}

pub struct Finder<'a> {
    heap: &'a Heap,
    /// For its types and labels.
    graph: &'a Graph,
    objects: &'a [Object],
    /// The edges that an earlier cycle has had broken.
    pub is_cut: Vec<bool>,
    /// For each node of the component in hand, the edge by which the search came to it.
    came_by: Vec<usize>,
    /// By label.
    is_back_pointer: Vec<bool>,
}

const OUTSIDE: usize = usize::MAX;
const UNSEEN: usize = usize::MAX - 1;

/// By convention, an ivar with one of these in its name points back to something that outlives it.
const BACK_POINTERS: [&str; 12] = [
    "delegate",
    "datasource",
    "parent",
    "owner",
    "prev",
    "super",
    "target",
    "listener",
    "observer",
    "host",
    "container",
    "back",
];

impl<'a> Finder<'a> {
    pub fn new(heap: &'a Heap, graph: &'a Graph, objects: &'a [Object]) -> Self {
        let names = graph.labels.iter().map(|label| label.name.to_lowercase());
        let is_back_pointer = names.map(|name| BACK_POINTERS.iter().any(|word| name.contains(word))).collect();
        Self {
            heap,
            graph,
            objects,
            is_cut: vec![false; heap.edges.len()],
            is_back_pointer,
            came_by: vec![OUTSIDE; heap.nodes.len()],
        }
    }

    fn type_of(&self, node: NodeId) -> &'a Type {
        &self.graph.types[self.heap.node(node).type_id as usize]
    }

    fn label(&self, id: LabelId) -> &'a Label {
        &self.graph.labels[id as usize]
    }

    fn is_stop(&self, node: NodeId) -> bool {
        matches!(self.type_of(node).kind, Kind::Object | Kind::Block)
    }

    pub fn has_cycle(&self, component: &[NodeId]) -> bool {
        let loops =
            |node| self.heap.edge_range(node).any(|edge| !self.is_cut[edge] && self.heap.edges[edge].to == node);
        (component.len() > 1 || loops(component[0])) && component.iter().any(|&node| self.is_stop(node))
    }

    /// The shortest cycle through the component's oldest object. Every link like the one to break is then cut.
    pub fn take_cycle(&mut self, component: &[NodeId]) -> Option<Cycle> {
        let stops = component.iter().copied().filter(|&node| self.is_stop(node));
        let start = stops.min_by_key(|&node| (!self.type_of(node).is_users, self.objects[node as usize].serial))?;
        component.iter().for_each(|&node| self.came_by[node as usize] = UNSEEN);
        let path = self.shortest_way_back(start);
        let mut hops = path.as_deref().map(|path| self.hops(path)).unwrap_or_default();
        let weakest = (0..hops.len()).max_by_key(|&index| self.breakability(&hops[index]));
        if let Some(weakest) = weakest {
            hops.rotate_left(weakest + 1);
            let (holder, label, _) = hops[hops.len() - 1].key(self.heap);
            for &node in component.iter().filter(|&&node| self.heap.node(node).type_id == holder) {
                self.heap.edge_range(node).for_each(|edge| self.is_cut[edge] |= self.heap.edges[edge].label == label);
            }
        }
        component.iter().for_each(|&node| self.came_by[node as usize] = OUTSIDE);
        let mut nodes: Vec<_> = path?.iter().map(|&edge| self.heap.edges[edge].from).collect();
        let first = nodes.iter().position(|&node| node == hops[0].from)?;
        nodes.rotate_left(first);
        Some(Cycle { hops, nodes })
    }

    /// The indices of the edges, in order.
    fn shortest_way_back(&mut self, start: NodeId) -> Option<Vec<usize>> {
        let mut queue = std::collections::VecDeque::from([start]);
        while self.came_by[start as usize] == UNSEEN {
            for edge in self.heap.edge_range(queue.pop_front()?).filter(|&edge| !self.is_cut[edge]) {
                let to = self.heap.edges[edge].to;
                if self.came_by[to as usize] == UNSEEN {
                    self.came_by[to as usize] = edge;
                    queue.push_back(to);
                }
            }
        }
        let earlier = |&edge: &usize| {
            Some(self.heap.edges[edge].from).filter(|&from| from != start).map(|from| self.came_by[from as usize])
        };
        let mut path: Vec<_> = std::iter::successors(Some(self.came_by[start as usize]), earlier).collect();
        path.reverse();
        Some(path)
    }

    fn hops(&self, path: &[usize]) -> Vec<Hop> {
        let hop = |edges: &[usize]| {
            let edges = edges.iter().map(|&edge| self.heap.edges[edge]);
            let (first, last) = (edges.clone().next()?, edges.clone().next_back()?);
            let passes = |kind| edges.clone().any(|edge| self.type_of(edge.to).kind == kind);
            let weakest = edges.clone().map(|edge| edge.label).max_by_key(|&label| self.label(label).ownership)?;
            let (passes_memory, passes_variable) = (passes(Kind::Memory), passes(Kind::Variable));
            Some(Hop { from: first.from, to: last.to, label: first.label, weakest, passes_memory, passes_variable })
        };
        path.split_inclusive(|&edge| self.is_stop(self.heap.edges[edge].to)).filter_map(hop).collect()
    }

    /// The greatest is the link that a person would most likely have meant not to own.
    fn breakability(&self, hop: &Hop) -> (u8, bool, i64) {
        let (holder, label) = (self.type_of(hop.from), self.label(hop.label));
        let is_back_pointer = || self.is_back_pointer[hop.label as usize];
        let target = self.type_of(hop.to);
        let rank = match label.via {
            Via::Capture if holder.is_users && label.name == "self" => 7,
            Via::Capture if holder.is_users && (target.kind == Kind::Object || hop.passes_variable) => 6,
            _ if holder.name == "NSTimer" && target.kind == Kind::Object => 5,
            // Nothing else would own a block or a collection.
            Via::Ivar if holder.is_users && target.is_users && target.kind == Kind::Object => {
                3 + u8::from(is_back_pointer())
            }
            Via::Association if target.is_users && target.kind == Kind::Object => 2,
            _ => u8::from(target.is_users),
        };
        let serial = |node: NodeId| i64::from(self.objects[node as usize].serial);
        (rank, !hop.passes_memory, serial(hop.from) - serial(hop.to))
    }
}
