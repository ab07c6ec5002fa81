//! Puts cycles and leaks into words.

use super::Process;
use super::cycles::{Cycle, Hop};
use super::heap::Heap;
use super::leaked::Group;
use crate::leaks::graph::{Fate, Kind, Label, NodeId, Ownership, Type, Via};
use crate::leaks::report::{Detail, Finding, Link, Place};
use crate::leaks::words::counted;
use rustc_hash::FxHashMap;

impl Process<'_> {
    fn type_of(&self, heap: &Heap, node: NodeId) -> &Type {
        &self.catalogue.report.graph.types[heap.node(node).type_id as usize]
    }

    /// A name that has no line number in it.
    fn lasting_name(&self, heap: &Heap, node: NodeId) -> &str {
        self.lasting_names.get(&heap.node(node).type_id).unwrap_or(&self.type_of(heap, node).name)
    }

    fn label(&self, id: u32) -> &Label {
        &self.catalogue.report.graph.labels[id as usize]
    }

    pub fn cycle_finding(&self, heap: &Heap, anchors: &Anchors, group: Group<Cycle>) -> Finding {
        let Group { first: Cycle { hops, nodes }, cases, objects, bytes } = group;
        // A long cycle repeats a few kinds of step, and each is shown once.
        let mut distinct: Vec<(Hop, usize)> = Vec::new();
        let mut index = FxHashMap::default();
        for hop in hops.iter().rev() {
            let at = *index.entry(hop.key(heap)).or_insert_with(|| {
                distinct.push((*hop, 0));
                distinct.len() - 1
            });
            distinct[at].1 += 1;
        }
        distinct.reverse();
        let links: Vec<Link> = distinct.iter().map(|(hop, repeats)| self.link(heap, hop, *repeats)).collect();
        let step = |link: &Link| {
            if link.repeats > 1 { format!("{} (×{})", link.text, link.repeats) } else { link.text.clone() }
        };
        let weak = distinct[distinct.len() - 1].0;
        let steps: Vec<_> = links.iter().map(step).chain([self.type_of(heap, weak.to).name.clone()]).collect();
        let mut lasting: Vec<_> =
            distinct.iter().map(|(hop, _)| self.label(hop.label).held_by(self.lasting_name(heap, hop.from))).collect();
        lasting.sort();
        let anchor = anchors.get(&weak.to).map(|&anchor| self.type_of(heap, anchor).name.clone());
        Finding {
            title: steps.join(" → "),
            help: self.cycle_help(heap, &weak, &hops, anchor.as_deref()),
            signature: format!("cycle {}", lasting.join(", ")),
            cases,
            objects,
            bytes,
            nodes,
            detail: Detail::Cycle { links, anchor },
        }
    }

    fn link(&self, heap: &Heap, hop: &Hop, repeats: usize) -> Link {
        let (holder, label) = (self.type_of(heap, hop.from), self.label(hop.label));
        let text = match (hop.passes_variable, &*label.name) {
            (true, "") => format!("{} captures a __block variable", holder.name),
            (true, name) => format!("{} captures __block {name}", holder.name),
            (false, _) => label.held_by(&holder.name),
        };
        let is_inferred = holder.is_users && self.label(hop.weakest).ownership == Ownership::Inferred;
        let place = holder.place.clone().or_else(|| self.declaration(hop.from, label).filter(|_| holder.is_users));
        Link { from: hop.from, to: hop.to, text, via: label.via, name: label.name.clone(), place, is_inferred, repeats }
    }

    fn declaration(&self, holder: NodeId, label: &Label) -> Option<Place> {
        let name = label.class.as_ref()?;
        let (address, _) = self
            .snapshot
            .ancestry(self.snapshot.objects[holder as usize].class)
            .find(|(_, class)| class.name == *name)?;
        self.symbols.ivar(address, name, &label.name)
    }

    fn cycle_help(&self, heap: &Heap, weak: &Hop, hops: &[Hop], anchor: Option<&str>) -> String {
        let (holder, target, label) =
            (self.type_of(heap, weak.from), self.type_of(heap, weak.to), self.label(weak.label));
        let (name, owner) = (&*label.name, &target.name);
        let has_timer = hops.iter().any(|hop| self.type_of(heap, hop.from).name == "NSTimer");
        let advice = match label.via {
            Via::Capture if weak.passes_variable => {
                let name = if name.is_empty() { "the __block variable".into() } else { format!("`{name}`") };
                format!("set {name} to nil once the block has done its work, or capture a `__weak` variable in its place")
            }
            Via::Capture if name == "self" => {
                "declare `__weak typeof(self) weakSelf = self;` before the block, and use only `weakSelf` in it; naming an ivar captures `self` too".into()
            }
            Via::Capture if name.is_empty() => format!("have the block capture the {owner} through a `__weak` variable"),
            Via::Capture => format!("copy `{name}` to a `__weak` variable before the block, and use only that in it"),
            _ if holder.name == "NSTimer" => {
                return format!("invalidate the timer before the last use of the {owner}, since its -dealloc never runs; or use a timer whose block captures it weakly");
            }
            Via::Association => "associate it with OBJC_ASSOCIATION_ASSIGN, or through an object that has a weak property".into(),
            Via::Ivar if holder.is_users && weak.passes_memory => format!("make `{}.{name}` hold `__weak` references, or empty it when done", holder.name),
            Via::Ivar if holder.is_users && label.ownership == Ownership::Strong => format!("make `{}.{name}` weak, or set it to nil when done", holder.name),
            Via::Ivar if holder.is_users => format!("make `{}.{name}` refer to the {owner} without retaining it, or clear it when done", holder.name),
            _ => format!("take the {owner} out of the {} when done, or hold it there weakly", holder.name),
        };
        match anchor {
            Some(_) if has_timer => format!("{advice}; and invalidate the timer in -dealloc"),
            Some(anchor) if anchor.contains("Notification") => format!("{advice}; and remove the observer in -dealloc"),
            _ => advice,
        }
    }

    pub fn leak_finding(&mut self, heap: &Heap, unexplained: &[u32], group: Group<NodeId>) -> Finding {
        let Group { first: id, cases, objects, bytes } = group;
        let (node, unbalanced) = (heap.node(id), unexplained[id as usize]);
        let history = self.history(node.address, node.made);
        let Type { name: class, kind, .. } = self.type_of(heap, id).clone();
        let site = self.catalogue.report.stacks.site(node.made);
        let place = site.map(|site| format!(", made in {site},")).filter(|_| kind != Kind::Block).unwrap_or_default();
        let advice = match kind {
            Kind::Object => {
                "balance each alloc, new, copy and retain with a release, and each `__bridge_retained` with a `__bridge_transfer` or CFRelease; if an exception passed through ARC code, compile that with -fobjc-arc-exceptions"
            }
            _ => "balance each copy of the block with a release",
        };
        let hint = if history.is_empty() && kind == Kind::Object {
            format!("; `--history={class}` shows its retains and releases")
        } else {
            String::new()
        };
        Finding {
            title: format!("{class}{place} has {} that nothing releases", counted(unbalanced as usize, "retain")),
            help: format!("{advice}{hint}"),
            signature: format!(
                "leak {}, made in {}",
                self.lasting_name(heap, id),
                site.map_or("a library", |site| &site.function)
            ),
            cases,
            objects,
            bytes,
            nodes: vec![id],
            detail: Detail::Leak { class, made: node.made, unbalanced, history },
        }
    }

    /// Says which of the program's objects only a run loop or a notification centre holds, outside any cycle.
    pub fn note_scheduled(&mut self, heap: &Heap, anchors: &Anchors, cycles: &[Finding]) {
        if cycles.iter().any(|finding| matches!(finding.detail, Detail::Cycle { anchor: Some(_), .. })) {
            return;
        }
        let mut counts = std::collections::BTreeMap::<_, usize>::new();
        for (&id, &anchor) in anchors
            .iter()
            .filter(|(id, _)| self.type_of(heap, **id).is_users && self.type_of(heap, **id).kind == Kind::Object)
        {
            *counts
                .entry((self.type_of(heap, anchor).name.clone(), self.type_of(heap, id).name.clone()))
                .or_default() += 1;
        }
        let note = |((anchor, class), count)| {
            format!("only the {anchor} keeps {count} {class} alive; `--why {class}` shows how")
        };
        self.catalogue.report.notes.extend(counts.into_iter().map(note));
    }
}

/// For each scheduled node, the run loop or notification centre that leads to it.
pub type Anchors = FxHashMap<NodeId, NodeId>;

pub fn anchors(heap: &Heap) -> Anchors {
    let mut found = Anchors::default();
    for &anchor in heap.anchors.iter().filter(|&&anchor| heap.node(anchor).fate == Fate::Reachable) {
        let mut pending = vec![anchor];
        while let Some(from) = pending.pop() {
            for edge in heap.edges_of(from).iter().filter(|edge| heap.node(edge.to).fate == Fate::Scheduled) {
                found.entry(edge.to).or_insert_with(|| {
                    pending.push(edge.to);
                    anchor
                });
            }
        }
    }
    found
}
