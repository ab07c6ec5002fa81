//! An expression in source terms, and the parts of it that its declared type has.

use super::ir::Node;
use super::report::SubjectKind as Kind;

/// How many levels of structs and arrays are entered. It also ends the walk on circular input.
const DEEPEST: u8 = 10;

#[derive(Clone)]
pub struct Term<'ir> {
    pub text: String,
    pub kind: Kind,
    pub declared_type: Option<Node<'ir>>,
    /// Whether this function's own frame holds it, so that a scope here ends its life.
    pub is_in_frame: bool,
}

impl<'ir> Term<'ir> {
    pub fn new(text: impl Into<String>, kind: Kind) -> Self {
        Self { text: text.into(), kind, declared_type: None, is_in_frame: false }
    }

    pub fn temporary(text: impl Into<String>) -> Self {
        Self::new(text, Kind::Temporary)
    }

    pub fn declared(node: Node<'ir>, kind: Kind) -> Option<Self> {
        let declared_type = node.link("type").or_else(|| node.link("baseType"));
        Some(Self { declared_type, ..Self::new(node.name()?, kind) })
    }

    /// Whether it is known to be a C or Core Foundation pointer, which only a bridging cast connects with ARC.
    pub fn is_c_pointer(&self) -> bool {
        self.declared_type.is_some_and(|declared| !declared.leads_to_object())
    }

    pub fn type_is(&self, tag: &str) -> bool {
        self.declared_type.and_then(Node::underlying).is_some_and(|declared| declared.has_tag(tag))
    }

    pub fn record(&self) -> Option<Node<'ir>> {
        self.declared_type?.record()
    }

    pub fn member(&self, member: Option<Node<'ir>>, otherwise: &str) -> Self {
        let member = member.and_then(|member| Self::declared(member, Kind::Member));
        let member = member.unwrap_or_else(|| Self::new(otherwise, Kind::Member));
        let text = match self.text.strip_prefix('*') {
            Some("this") => member.text,
            Some(pointer) => format!("{pointer}->{}", member.text),
            None => format!("{}.{}", self.text, member.text),
        };
        Self { text, kind: self.kind_of_part(Kind::Member), ..member }
    }

    pub fn indexed(self, index: &str) -> Self {
        let text = format!("{}[{index}]", self.text.strip_prefix('*').unwrap_or(&self.text));
        let declared_type = self.declared_type.and_then(Node::underlying).and_then(|array| array.link("baseType"));
        Self { declared_type, ..Self::new(text, self.kind_of_part(Kind::Element)) }
    }

    fn kind_of_part(&self, kind: Kind) -> Kind {
        if self.kind == Kind::Temporary { Kind::Temporary } else { kind }
    }

    pub fn address(&self) -> String {
        self.text.strip_prefix('*').map_or_else(|| format!("&{}", self.text), str::to_owned)
    }

    pub fn is_array(&self) -> bool {
        self.type_is("DW_TAG_array_type")
    }

    fn is_struct(&self) -> bool {
        (self.type_is("DW_TAG_structure_type") || self.type_is("DW_TAG_class_type")) && self.is_c_pointer()
    }

    /// The element or member with this number.
    pub fn numbered_part(self, number: usize) -> Self {
        if self.is_array() {
            self.indexed(&number.to_string())
        } else {
            self.member(self.record().and_then(|record| record.member(number)), "…")
        }
    }

    /// The outermost part that starts `bytes` into this.
    pub fn part_at(mut self, bytes: usize) -> Self {
        let mut bits = bytes.saturating_mul(8);
        for _ in 0..DEEPEST {
            let size = |node: Node<'_>| Some(node.underlying()?.number("size") as usize).filter(|&size| size > 0);
            let element = self.declared_type.and_then(Node::underlying).and_then(|array| size(array.link("baseType")?));
            let member = self.record().and_then(|record| record.member_at(bits));
            (self, bits) = match (element, member) {
                _ if bits == 0 => break,
                (Some(size), _) if self.is_array() => (self.numbered_part(bits / size), bits % size),
                (_, Some(member)) => {
                    (self.member(Some(member), "…"), bits.saturating_sub(member.number("offset") as usize))
                }
                _ => return self.member(None, "…"),
            };
        }
        self
    }

    /// This, then its first part, and so on: they all have one address.
    pub fn leading_parts(self) -> impl Iterator<Item = Self> {
        let first = |whole: &Self| (whole.is_array() || whole.is_struct()).then(|| whole.clone().numbered_part(0));
        std::iter::successors(Some(self), first).take(DEEPEST.into())
    }

    /// The object pointer at this address, which is what a runtime call means by it.
    pub fn first_part(self) -> Self {
        self.clone().leading_parts().last().unwrap_or(self)
    }
}
