//! Answers "what keeps this alive?".

use super::graph::{Edge, Fate, Graph, Kind, NodeId, edge_starts};
use super::report::Report;
use crate::terminal::printable;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::io::{self, Write};

const MOST_ANSWERS: usize = 10;
/// A longer path is shown by its two ends.
const MOST_STEPS: usize = 16;

/// `wanted` is a class, or an address in hexadecimal.
pub fn write(report: &Report, wanted: &str, out: &mut dyn Write) -> io::Result<()> {
    let graph = &report.graph;
    let address = wanted.strip_prefix("0x").and_then(|digits| u64::from_str_radix(digits, 16).ok());
    let is_wanted = |&id: &NodeId| {
        graph.type_of(id).kind != Kind::Root
            && (Some(graph.node(id).address) == address || graph.type_of(id).name == wanted)
    };
    let search = Search::new(report);
    // The first object with each path, and how many have it.
    let mut answers: FxHashMap<u32, (NodeId, usize)> = FxHashMap::default();
    (0..graph.nodes.len() as NodeId)
        .filter(is_wanted)
        .for_each(|id| answers.entry(search.path_of[id as usize]).or_insert((id, 0)).1 += 1);
    let mut answers: Vec<_> = answers.into_values().collect();
    answers.sort_by_key(|&(id, count)| (std::cmp::Reverse(count), id));
    if answers.is_empty() {
        writeln!(
            out,
            "no live object is {}{}",
            if address.is_some() { "at " } else { "of the class " },
            printable(wanted)
        )?;
    }
    for &(id, count) in answers.iter().take(MOST_ANSWERS) {
        let (node, class) = (graph.node(id), &graph.type_of(id).name);
        let site = report.stacks.site(node.made).map(|site| format!(", made in {site}")).unwrap_or_default();
        let who = if count == 1 {
            format!("the {class} at {:#x}{site}", node.address)
        } else {
            format!("{count} of {class}, such as {:#x}{site}", node.address)
        };
        writeln!(out, "{}:\n  {}", printable(&who), printable(&search.path(graph, id)))?;
    }
    if let Some(rest @ 1..) = answers.len().checked_sub(MOST_ANSWERS) {
        writeln!(out, "and others, in {rest} more ways")?;
    }
    writeln!(out)
}

/// A shortest path to each node, from a root or else from a finding.
pub struct Search {
    pub came_by: Vec<Option<Edge>>,
    /// Nodes have the same number if their paths read the same.
    pub path_of: Vec<u32>,
}

impl Search {
    pub fn new(report: &Report) -> Self {
        let graph = &report.graph;
        let mut search = Self { came_by: vec![None; graph.nodes.len()], path_of: vec![0; graph.nodes.len()] };
        let starts = edge_starts(&graph.edges, graph.nodes.len());
        let all = || 0..graph.nodes.len() as NodeId;
        let roots = all().filter(|&id| graph.type_of(id).kind == Kind::Root);
        let leaked = report.findings.iter().filter_map(|finding| finding.nodes.first().copied());
        let mut paths = FxHashMap::default();
        // A global is a better answer than a stack, however long its path, and the roots are in that order.
        for seed in roots.chain(leaked).chain(all()) {
            let mut queue = VecDeque::from([(seed, None)]);
            while let Some((id, came_by)) = queue.pop_front() {
                if search.path_of[id as usize] != 0 {
                    continue;
                }
                let (node, next) = (graph.node(id), paths.len() as u32 + 1);
                let before = came_by.map(|edge: Edge| (search.path_of[edge.from as usize], edge.label));
                search.path_of[id as usize] = match came_by {
                    Some(edge) if search.is_repeat(graph, edge) => search.path_of[edge.from as usize],
                    _ => *paths.entry((before, node.type_id, node.fate)).or_insert(next),
                };
                search.came_by[id as usize] = came_by;
                queue.extend(
                    graph.edges[starts[id as usize]..starts[id as usize + 1]].iter().map(|&edge| (edge.to, Some(edge))),
                );
            }
        }
        search
    }

    /// Whether the edge only goes on along a list or down a tree.
    fn is_repeat(&self, graph: &Graph, edge: Edge) -> bool {
        let type_id = |id| graph.node(id).type_id;
        type_id(edge.from) == type_id(edge.to)
            && self.came_by[edge.from as usize].is_some_and(|before| type_id(before.from) == type_id(edge.to))
    }

    fn path(&self, graph: &Graph, target: NodeId) -> String {
        let edges: Vec<Edge> =
            std::iter::successors(self.came_by[target as usize], |edge| self.came_by[edge.from as usize]).collect();
        let step = |edge: &Edge| graph.label(edge).held_by(&graph.type_of(edge.from).name);
        let mut steps: Vec<_> = edges.iter().rev().filter(|&&edge| !self.is_repeat(graph, edge)).map(step).collect();
        steps.push(graph.type_of(target).name.clone());
        if steps.len() > MOST_STEPS {
            steps.splice(MOST_STEPS / 2..steps.len() - MOST_STEPS / 2, ["…".into()]);
        }
        let start = edges.last().map_or(target, |edge| edge.from);
        let reason = match graph.node(start).fate {
            _ if graph.type_of(start).kind == Kind::Root => "",
            Fate::Leaked => "nothing in use leads to it; it has leaked: ",
            _ => "nothing that can be seen owns it: ",
        };
        format!("{reason}{}", steps.join(" → "))
    }
}
