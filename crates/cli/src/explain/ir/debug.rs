//! Debug metadata. Nodes stay text until a field is asked for, since most are never read.

use super::syntax::{split, unescaped};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;

/// Bounds every walk along metadata links, which damaged input could make circular.
const LONGEST_CHAIN: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(u32);

impl NodeId {
    pub fn parse(text: &str) -> Option<Self> {
        text.strip_prefix('!')?.parse().ok().map(Self)
    }
}

impl std::fmt::Display for NodeId {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "!{}", self.0)
    }
}

#[derive(Default)]
pub struct Metadata<'ir> {
    nodes: FxHashMap<NodeId, &'ir str>,
    classes: Vec<NodeId>,
    /// Kept once read, or each use of a wide struct would read all of it again.
    members: RefCell<FxHashMap<NodeId, Rc<[NodeId]>>>,
}

impl<'ir> Metadata<'ir> {
    /// Takes a line of the form `!7 = …`.
    pub fn add(&mut self, line: &'ir str) {
        let Some((Some(id), text)) = line.split_once(" = ").map(|(id, text)| (NodeId::parse(id), text)) else { return };
        let text = text.strip_prefix("distinct ").unwrap_or(text);
        if text.starts_with("!DICompositeType") && text.contains("runtimeLang: DW_LANG_ObjC") {
            self.classes.push(id);
        }
        self.nodes.insert(id, text);
    }

    pub fn node(&self, id: NodeId) -> Option<Node<'_>> {
        self.nodes.get(&id).map(|&text| Node { id, text, metadata: self })
    }

    /// Every Objective-C class that is described.
    pub fn classes(&self) -> impl Iterator<Item = Node<'_>> {
        self.classes.iter().filter_map(|&id| self.node(id))
    }
}

#[derive(Clone, Copy)]
pub struct Node<'ir> {
    pub id: NodeId,
    text: &'ir str,
    metadata: &'ir Metadata<'ir>,
}

impl<'ir> Node<'ir> {
    /// Whether this is a `!kind(…)` node.
    pub fn is(self, kind: &str) -> bool {
        self.text.get(1..).and_then(|text| text.strip_prefix(kind)).is_some_and(|rest| rest.starts_with('('))
    }

    pub fn field(self, key: &str) -> Option<&'ir str> {
        split(self.text.split_once('(')?.1.strip_suffix(')')?, b',')
            .find_map(|field| field.strip_prefix(key)?.strip_prefix(": "))
    }

    pub fn number(self, key: &str) -> u32 {
        self.field(key).and_then(|number| number.parse().ok()).unwrap_or(0)
    }

    pub fn link(self, key: &str) -> Option<Self> {
        self.metadata.node(NodeId::parse(self.field(key)?)?)
    }

    pub fn name(self) -> Option<String> {
        self.field("name").map(unescaped)
    }

    pub fn has_flag(self, flag: &str) -> bool {
        self.field("flags").is_some_and(|flags| flags.contains(flag))
    }

    /// The items of a `!{…}` node.
    pub fn items(self) -> impl Iterator<Item = &'ir str> {
        split(self.text.strip_prefix("!{").and_then(|text| text.strip_suffix('}')).unwrap_or_default(), b',')
    }

    /// This node, the one that its `key` links to, and so on.
    pub fn chain(self, key: &'static str) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), move |node| node.link(key)).take(LONGEST_CHAIN)
    }

    /// The file of a declaration, or of a location's scope.
    pub fn file(self) -> Option<Self> {
        self.chain("scope").find_map(|scope| scope.link("file"))
    }

    /// The struct, class or block that this type is, points to, or is an array of.
    pub fn record(self) -> Option<Self> {
        self.chain("baseType").find(|node| node.is("DICompositeType") && !node.has_tag("DW_TAG_array_type"))
    }

    /// The fields or ivars of a record, in order.
    fn members(self) -> Rc<[NodeId]> {
        let read = || {
            let items = self.link("elements").into_iter().flat_map(Self::items);
            let nodes = items.filter_map(|item| self.metadata.node(NodeId::parse(item)?));
            nodes
                .filter(|node| node.has_tag("DW_TAG_member") && !node.has_flag("DIFlagStaticMember"))
                .map(|node| node.id)
                .collect()
        };
        self.metadata.members.borrow_mut().entry(self.id).or_insert_with(read).clone()
    }

    pub fn member(self, number: usize) -> Option<Self> {
        self.metadata.node(*self.members().get(number)?)
    }

    pub fn all_members(self) -> impl Iterator<Item = Self> {
        (0..).map_while(move |number| self.member(number))
    }

    /// The member that holds the bit at `offset`.
    pub fn member_at(self, offset: usize) -> Option<Self> {
        let starts_before =
            |&id: &NodeId| self.metadata.node(id).is_some_and(|node| node.number("offset") as usize <= offset);
        self.member(self.members().partition_point(starts_before).checked_sub(1)?)
    }

    pub fn has_tag(self, tag: &str) -> bool {
        self.field("tag") == Some(tag)
    }

    /// This type without its typedefs and qualifiers.
    pub fn underlying(self) -> Option<Self> {
        let aliases = ["DW_TAG_typedef", "DW_TAG_const_type", "DW_TAG_volatile_type", "DW_TAG_restrict_type"];
        self.chain("baseType").find(|node| !node.field("tag").is_some_and(|tag| aliases.contains(&tag)))
    }

    /// Whether ARC manages what this type leads to: an object or a block, and not a C or Core Foundation pointer.
    pub fn leads_to_object(self) -> bool {
        self.record().is_some_and(|record| {
            record.field("runtimeLang").is_some()
                || record.has_flag("DIFlagAppleBlock")
                || matches!(record.field("name"), Some("\"objc_object\"" | "\"objc_class\""))
        })
    }
}
