//! The memory graph: what was alive, and what owned it.

use crate::symbols::Place;

/// An index into a report's stacks. Stack 0 is empty, and stands for "unknown".
pub type StackId = u32;
/// An index into [`Graph::nodes`].
pub type NodeId = u32;
/// An index into [`Graph::types`].
pub type TypeId = u32;
/// An index into [`Graph::labels`].
pub type LabelId = u32;

/// It may have tens of millions of nodes, so they are small and share their names.
#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    /// Sorted by `from`. Weak and unretained references are not edges.
    pub edges: Vec<Edge>,
    pub types: Vec<Type>,
    pub labels: Vec<Label>,
}

#[derive(Clone, Copy)]
pub struct Node {
    /// Zero for a root.
    pub address: u64,
    pub size: u32,
    /// The retain count, or zero for what has none.
    pub count: u32,
    pub type_id: TypeId,
    /// Where it was made.
    pub made: StackId,
    pub fate: Fate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fate {
    /// A root leads to it.
    Reachable,
    /// Only a run loop or a notification centre leads to it.
    Scheduled,
    /// Nothing in use leads to it, but it is no fault of the program's: a pool will release it, or a library has lost it.
    Pending,
    Leaked,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Type {
    pub kind: Kind,
    /// Such as `Player`, `block at player.m:31`, `__block variable`, `malloc block` or `global variables`.
    pub name: String,
    /// Where a block is written.
    pub place: Option<Place>,
    /// The program defines it, rather than Foundation or the runtime.
    pub is_users: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Object,
    Block,
    /// A `__block` variable on the heap.
    Variable,
    /// Memory from `malloc` that leads to an object, such as a C++ container's.
    Memory,
    /// Global variables, a thread's stack, the autorelease pools, or other mapped memory.
    Root,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub from: NodeId,
    pub to: NodeId,
    pub label: LabelId,
}

/// Where each node's edges start in `edges`, which are sorted by `from`, and then where the last one's end.
pub fn edge_starts(edges: &[Edge], nodes: usize) -> Vec<usize> {
    let mut starts = vec![0; nodes + 1];
    edges.iter().for_each(|edge| starts[edge.from as usize + 1] += 1);
    (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
    starts
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    pub via: Via,
    /// The ivar, captured variable or global, or Foundation's word for the reference. It may be empty.
    pub name: String,
    /// The class that declares an ivar.
    pub class: Option<String>,
    pub ownership: Ownership,
}

impl Label {
    /// How `holder` refers to something, such as `Player._onFinish`.
    pub fn held_by(&self, holder: &str) -> String {
        match (self.via, &*self.name) {
            (Via::Capture, "") => format!("{holder} captures"),
            (Via::Capture, name) => format!("{holder} captures {name}"),
            (Via::Association, "") => format!("{holder}'s associated object"),
            (Via::Association, key) => format!("{holder}'s associated object {key}"),
            (Via::Content, name) => format!("{holder} {name}"),
            (Via::Global, "") => "a global variable".into(),
            (Via::Global, name) => format!("global {name}"),
            (_, "") => holder.into(),
            (_, name) => format!("{holder}.{name}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Via {
    Ivar,
    Capture,
    /// The value of a `__block` variable.
    Value,
    /// A reference that a built-in Foundation object holds, such as an array's item.
    Content,
    Association,
    Global,
    Pool,
    /// A word of a stack or of other untyped memory.
    Pointer,
}

/// What is known of a reference before the retain counts are consulted, from the surest owner down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Ownership {
    /// The compiler or the runtime says that it owns.
    Strong,
    /// It backs a `retain` or `copy` property under manual counting.
    Declared,
    /// Nothing says whether it owns. It is an edge because the retain count has room for it.
    Inferred,
    /// It is declared not to own. It is an edge only if nothing else explains why its target is in use.
    Unretained,
}

impl Graph {
    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn type_of(&self, id: NodeId) -> &Type {
        &self.types[self.node(id).type_id as usize]
    }

    pub fn label(&self, edge: &Edge) -> &Label {
        &self.labels[edge.label as usize]
    }
}
