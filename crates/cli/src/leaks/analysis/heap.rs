//! The graph of one process while it is analysed.

use crate::leaks::graph::{Edge, Node, NodeId, edge_starts};
use std::ops::Range;

/// The nodes are the snapshot's objects, in order, then the roots, and then `malloc` blocks.
#[derive(Default)]
pub struct Heap {
    pub nodes: Vec<Node>,
    /// Sorted by `from`.
    pub edges: Vec<Edge>,
    /// Where each node's edges start, and then where the last one's end.
    starts: Vec<usize>,
    objects: NodeId,
    /// Objects that keep their own count, in order.
    pub uncounted: Vec<NodeId>,
    /// Run loops and notification centres, in order.
    pub anchors: Vec<NodeId>,
    /// A timer or run loop, and what it holds only until it next fires.
    pub passing: Vec<(NodeId, NodeId)>,
}

impl Heap {
    pub const ROOT_NAMES: [&str; 4] = [
        "global variables",
        "a thread's stack or thread-local variables",
        "thread-local variables or mapped memory",
        "an autorelease pool",
    ];

    pub fn new(objects: usize) -> Self {
        Self { nodes: Vec::with_capacity(objects), objects: objects as NodeId, ..Self::default() }
    }

    pub fn objects(&self) -> Range<NodeId> {
        0..self.objects
    }

    pub fn roots(&self) -> Range<NodeId> {
        self.objects..self.objects + Self::ROOT_NAMES.len() as NodeId
    }

    /// In the order of [`Self::ROOT_NAMES`].
    pub fn root_ids(&self) -> [NodeId; 4] {
        std::array::from_fn(|index| self.objects + index as NodeId)
    }

    pub fn is_object(&self, node: NodeId) -> bool {
        node < self.objects
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    /// The indices of a node's edges.
    pub fn edge_range(&self, from: NodeId) -> Range<usize> {
        self.starts[from as usize]..self.starts[from as usize + 1]
    }

    pub fn edges_of(&self, from: NodeId) -> &[Edge] {
        &self.edges[self.edge_range(from)]
    }

    pub fn retain_edges(&mut self, keep: impl FnMut(&Edge) -> bool) {
        self.edges.retain(keep);
        self.starts = edge_starts(&self.edges, self.nodes.len());
    }

    /// Drops the `malloc` blocks that lead to no object, which are most of them.
    pub fn finish(mut self) -> Self {
        let first = self.roots().end;
        let of_blocks = &self.edges[self.edges.partition_point(|edge| edge.from < first)..];
        let mut backwards: Vec<_> =
            of_blocks.iter().filter(|edge| edge.to >= first).map(|edge| (edge.to, edge.from)).collect();
        backwards.sort_unstable();
        let mut is_useful = vec![false; self.nodes.len() - first as usize];
        let mut pending: Vec<_> = of_blocks.iter().filter(|edge| edge.to < first).map(|edge| edge.from).collect();
        while let Some(block) = pending.pop() {
            if !std::mem::replace(&mut is_useful[(block - first) as usize], true) {
                let holders = backwards[backwards.partition_point(|&(to, _)| to < block)..].iter();
                pending.extend(holders.take_while(|&&(to, _)| to == block).map(|&(_, from)| from));
            }
        }
        let mut next = first..;
        let new_ids: Vec<_> = is_useful.iter().map(|&is_useful| is_useful.then(|| next.next()).flatten()).collect();
        let renumber = |node: NodeId| node.checked_sub(first).map_or(Some(node), |block| new_ids[block as usize]);
        let mut ids = 0..;
        self.nodes.retain(|_| ids.next().and_then(renumber).is_some());
        self.edges.retain_mut(|edge| {
            renumber(edge.from).zip(renumber(edge.to)).map(|ends| (edge.from, edge.to) = ends).is_some()
        });
        self.retain_edges(|_| true);
        self
    }
}
