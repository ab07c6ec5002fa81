//! Strongly connected components, by Tarjan's method without recursion.

use super::heap::Heap;
use crate::leaks::graph::NodeId;

/// The components of the part of `heap` that `members` make, with only the edges whose indices `is_open` accepts.
/// Each comes before all that it leads to.
pub struct Components {
    nodes: Vec<NodeId>,
    /// Where each component starts in `nodes`, the last component first.
    starts: Vec<usize>,
}

const OUTSIDE: u32 = u32::MAX;
const UNSEEN: u32 = 0;

impl Components {
    pub fn new(heap: &Heap, members: &[NodeId], is_open: impl Fn(usize) -> bool) -> Self {
        let mut found = Self { nodes: Vec::new(), starts: Vec::new() };
        // The earliest visit that each node is known to lead back to. A finished node counts as outside.
        let mut low = vec![OUTSIDE; heap.nodes.len()];
        members.iter().for_each(|&member| low[member as usize] = UNSEEN);
        let (mut visits, mut waiting, mut path) = (0, Vec::new(), Vec::new());
        for &member in members {
            let mut entering = Some(member).filter(|&member| low[member as usize] == UNSEEN);
            loop {
                if let Some(node) = entering.take() {
                    visits += 1;
                    low[node as usize] = visits;
                    path.push((node, visits, waiting.len(), heap.edge_range(node)));
                    waiting.push(node);
                }
                let Some((node, visit, depth, edges)) = path.last_mut() else { break };
                let node = *node as usize;
                if let Some(edge) = edges.find(|&edge| is_open(edge)) {
                    match heap.edges[edge].to {
                        to if low[to as usize] == UNSEEN => entering = Some(to),
                        to => low[node] = low[node].min(low[to as usize]),
                    }
                    continue;
                }
                if low[node] == *visit {
                    found.starts.push(found.nodes.len());
                    found.nodes.extend(waiting.drain(*depth..).inspect(|&done| low[done as usize] = OUTSIDE));
                }
                path.pop();
                if let Some(&(parent, ..)) = path.last() {
                    low[parent as usize] = low[parent as usize].min(low[node]);
                }
            }
        }
        found
    }

    pub fn iter(&self) -> impl Iterator<Item = &[NodeId]> {
        let mut end = self.nodes.len();
        self.starts.iter().rev().map(move |&start| &self.nodes[start..std::mem::replace(&mut end, start)])
    }
}
