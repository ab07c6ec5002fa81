//! What the page's scripts read. Items refer to each other by their index in these lists.

use super::sample::{MOST_FINDINGS, Sample, ring};
use crate::leaks::graph::{Fate, Graph, Label, LabelId, NodeId, Ownership, Via};
use crate::leaks::report::{Detail, Finding, Frame, Place, Report, StackId, Step};
use crate::source_file::SourceFile;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use std::cmp::Reverse;
use std::hash::Hash;
use std::path::Path;

const MOST_FRAMES: usize = 40;
const MOST_STEPS: usize = 40;
/// For each node and direction. The rest are only counted.
const MOST_BUNDLES: usize = 12;
const LINES_AROUND: u32 = 2;
const LONGEST_LINE: usize = 200;

/// Numbers things in the order that they are first mentioned.
struct Numbered<T> {
    items: Vec<T>,
    numbers: FxHashMap<T, usize>,
}

impl<T: Copy + Eq + Hash> Numbered<T> {
    fn new() -> Self {
        Self { items: Vec::new(), numbers: FxHashMap::default() }
    }

    fn number(&mut self, item: T) -> usize {
        *self.numbers.entry(item).or_insert_with(|| {
            self.items.push(item);
            self.items.len() - 1
        })
    }
}

struct Writer<'a> {
    report: &'a Report,
    nodes: FxHashMap<NodeId, usize>,
    labels: Numbered<LabelId>,
    stacks: Numbered<StackId>,
    frames: Numbered<&'a Frame>,
    places: Numbered<&'a Place>,
}

pub fn document(report: &Report) -> Value {
    let (graph, sample) = (&report.graph, Sample::new(report));
    let mut writer = Writer {
        report,
        nodes: sample.nodes.iter().copied().zip(0..).collect(),
        labels: Numbered::new(),
        stacks: Numbered::new(),
        frames: Numbered::new(),
        places: Numbered::new(),
    };
    let mut sources = FxHashMap::default();
    // Each list numbers items of those after it.
    json!({
        "program": report.program,
        "gaps": report.gaps,
        "notes": report.notes,
        "accepted": report.accepted,
        "findingCount": report.findings.len(),
        "findings": report.findings.iter().take(MOST_FINDINGS).map(|one| writer.finding(one)).collect::<Value>(),
        "types": writer.types(),
        "nodes": sample.nodes.iter().map(|&id| writer.node(id, sample.retainer(id))).collect::<Value>(),
        "edges": writer.edges(&sample),
        "omitted": writer.omitted(&sample),
        "labels": writer.labels.items.iter().map(|&id| label(graph, id)).collect::<Value>(),
        "stacks": writer.stacks(),
        "frames": writer.frames(),
        "places": writer.places.items.iter().map(|one| place(one, &mut sources)).collect::<Value>(),
    })
}

impl<'a> Writer<'a> {
    fn place(&mut self, place: &'a Option<Place>) -> Option<usize> {
        place.as_ref().map(|place| self.places.number(place))
    }

    fn finding(&mut self, finding: &'a Finding) -> Value {
        let graph = &self.report.graph;
        let (mut links, mut events, mut history) = (Vec::new(), Vec::new(), &[][..]);
        let (mut closer, mut anchor) = (None, None);
        match &finding.detail {
            Detail::Cycle { links: all, anchor: holder } => {
                (closer, anchor) = (all.last().and_then(|link| self.nodes.get(&link.from).copied()), holder.as_ref());
                for link in &all[all.len().saturating_sub(MOST_STEPS)..] {
                    let place = self.place(&link.place);
                    let (text, target) = (&link.text, &graph.type_of(link.to).name);
                    links.push(json!({"text": text, "target": target, "place": place, "inferred": link.is_inferred, "repeats": link.repeats}));
                    let made = self.stacks.number(graph.node(link.from).made);
                    events.push(json!([format!("{} is made", graph.type_of(link.from).name), made]));
                }
            }
            Detail::Leak { class, made, history: steps, .. } => {
                events.push(json!([format!("{class} is made"), self.stacks.number(*made)]));
                history = steps;
            }
            Detail::Misuse { events: all, history: steps, .. } => {
                events.extend(all.iter().map(|(event, stack)| json!([event, self.stacks.number(*stack)])));
                history = steps;
            }
        }
        let step = |step: &Step| json!([step.operation, step.times, self.stacks.number(step.stack)]);
        let history: Value = history.iter().map(step).collect();
        let (ring, skipped) = ring(finding);
        json!({
            "kind": finding.detail.kind(),
            "title": finding.title,
            "help": finding.help,
            "cases": finding.cases,
            "objects": finding.objects,
            "bytes": finding.bytes,
            "ring": ring.iter().map(|id| self.nodes[id]).collect::<Value>(),
            "skipped": skipped,
            "closer": closer,
            "anchor": anchor,
            "links": links,
            "linkCount": if let Detail::Cycle { links, .. } = &finding.detail { links.len() } else { 0 },
            "events": events,
            "history": history,
        })
    }

    /// The totals are of the whole graph.
    fn types(&mut self) -> Value {
        let graph = &self.report.graph;
        let mut totals = vec![(0u64, 0u64, 0u64); graph.types.len()];
        for node in &graph.nodes {
            let (count, bytes, leaked) = &mut totals[node.type_id as usize];
            *count += 1;
            *bytes += u64::from(node.size);
            *leaked += u64::from(node.fate == Fate::Leaked);
        }
        let types = graph.types.iter().zip(totals).map(|(one, (count, bytes, leaked))| {
            let (kind, place) = (format!("{:?}", one.kind).to_lowercase(), self.place(&one.place));
            json!({"name": one.name, "kind": kind, "own": one.is_users, "place": place, "count": count, "bytes": bytes, "leaked": leaked})
        });
        types.collect()
    }

    fn node(&mut self, id: NodeId, retainer: Option<NodeId>) -> Value {
        let node = self.report.graph.node(id);
        let (address, fate) = (format!("{:#x}", node.address), format!("{:?}", node.fate).to_lowercase());
        let retainer = retainer.and_then(|id| self.nodes.get(&id));
        json!([node.type_id, address, node.size, node.count, fate, self.stacks.number(node.made), retainer])
    }

    fn edges(&mut self, sample: &Sample) -> Value {
        let edges = sample.edges.iter();
        edges
            .map(|edge| json!([self.nodes[&edge.from], self.nodes[&edge.to], self.labels.number(edge.label)]))
            .collect()
    }

    fn omitted(&mut self, sample: &Sample) -> Value {
        let mut bundles: Vec<_> = sample.omitted.iter().collect();
        bundles.sort_unstable_by_key(|&(bundle, count)| (bundle.node, bundle.is_incoming, Reverse(count), bundle));
        let mut rows = Vec::new();
        for side in
            bundles.chunk_by(|(one, _), (other, _)| (one.node, one.is_incoming) == (other.node, other.is_incoming))
        {
            let (node, is_incoming) = (self.nodes[&side[0].0.node], side[0].0.is_incoming);
            let (largest, rest) = side.split_at(side.len().min(MOST_BUNDLES));
            for (bundle, count) in largest {
                rows.push(json!([node, is_incoming, count, self.labels.number(bundle.label), bundle.other]));
            }
            if !rest.is_empty() {
                rows.push(json!([node, is_incoming, rest.iter().map(|(_, count)| **count).sum::<usize>()]));
            }
        }
        rows.into()
    }

    fn stacks(&mut self) -> Value {
        let stacks = &self.report.stacks;
        let stack = |&id: &StackId| {
            let frames: Value = stacks.get(id).take(MOST_FRAMES).map(|frame| self.frames.number(frame)).collect();
            let site = stacks.site(id).map(|frame| self.frames.number(frame));
            json!({"frames": frames, "depth": stacks.get(id).count(), "site": site})
        };
        self.stacks.items.iter().map(stack).collect()
    }

    fn frames(&mut self) -> Value {
        let frame = |frame: &&'a Frame| {
            let place = frame.place.as_ref().filter(|_| frame.is_users).map(|place| self.places.number(place));
            json!({"name": frame.function, "module": frame.module, "own": frame.is_users, "place": place})
        };
        self.frames.items.iter().map(frame).collect()
    }
}

fn label(graph: &Graph, id: LabelId) -> Value {
    let Label { via, name, ownership, .. } = &graph.labels[id as usize];
    let verb = match via {
        Via::Capture => "captures",
        Via::Association => "associated",
        _ => "",
    };
    let is_sure = matches!(ownership, Ownership::Strong | Ownership::Declared);
    json!({"text": format!("{verb} {name}").trim(), "sure": is_sure})
}

fn place<'a>(place: &'a Place, sources: &mut FxHashMap<&'a Path, SourceFile>) -> Value {
    let source = sources.entry(&place.file).or_insert_with(|| SourceFile::read(&place.file, String::new()));
    let first = place.line.saturating_sub(LINES_AROUND).max(1);
    let lines = (first..=place.line.saturating_add(LINES_AROUND)).map_while(|line| source.line(line));
    let lines: Value = lines.map(|line| line.chars().take(LONGEST_LINE).collect::<String>()).collect();
    json!({"file": place.file.to_string_lossy(), "line": place.line, "first": first, "lines": lines})
}
