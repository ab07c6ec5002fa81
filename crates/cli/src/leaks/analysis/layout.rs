//! What the words of an object, a block or a `__block` variable are.

use super::Process;
use crate::leaks::graph::{Kind, LabelId, Ownership, Type, TypeId, Via};
use crate::leaks::snapshot::{Class, Ivar, Object};
use crate::symbols::names;
use objarc_record::Setter;
use std::ops::Range;

pub struct Layout {
    pub type_id: TypeId,
    /// Words outside these are not looked at.
    pub fields: Vec<Field>,
    /// The runtime's count is not the real one.
    pub counts_itself: bool,
    pub is_anchor: bool,
    /// The offset of the flag that says whether one of GNUstep Base's timers repeats.
    pub repeats: Option<usize>,
}

pub struct Field {
    pub words: Range<usize>,
    pub label: LabelId,
    /// Otherwise it holds only objects.
    pub may_hold_memory: bool,
}

/// What decides a layout.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shape {
    Object { class: u64, is_dying: bool },
    Block { invoke: u64, dispose: u64 },
    Variable { flags: u32 },
}

/// These keep objects for as long as the program runs, unless they are told to let go.
const ANCHORS: [&str; 2] = ["NSRunLoop", "NSNotificationCenter"];

/// People know these classes, but not the private subclasses that implement them.
#[rustfmt::skip]
const CLUSTERS: [&str; 20] = [
    "NSArray", "NSMutableArray", "NSDictionary", "NSMutableDictionary", "NSSet", "NSMutableSet", "NSCountedSet",
    "NSOrderedSet", "NSMutableOrderedSet", "NSString", "NSMutableString", "NSData", "NSMutableData", "NSNumber",
    "NSValue", "NSDate", "NSEnumerator", "NSMapTable", "NSHashTable", "NSPointerArray",
];

const BLOCK_CLASS: &str = "_NSConcreteMallocBlock";
const BLOCK_HEADER_WORDS: usize = 4;
const VARIABLE_HEADER_WORDS: usize = 3;

impl Process<'_> {
    /// The address of the class of blocks on the heap.
    pub fn block_class(&self) -> Option<u64> {
        self.snapshot.classes.iter().find(|(_, class)| class.name == BLOCK_CLASS).map(|(&address, _)| address)
    }

    pub fn shape(&self, object: &Object, block_class: Option<u64>) -> Shape {
        let third_word = || self.snapshot.contents(object).get(2).copied().unwrap_or(0);
        match object.class {
            0 => Shape::Variable { flags: third_word() as u32 },
            class if Some(class) == block_class => Shape::Block { invoke: third_word(), dispose: object.dispose },
            class => Shape::Object { class, is_dying: object.count == 0 },
        }
    }

    pub fn layout(&mut self, shape: Shape) -> Layout {
        let (value, fields) = match shape {
            Shape::Object { class, is_dying } => (self.class_type(class), self.ivars(class, is_dying)),
            Shape::Block { invoke, dispose } => self.block(invoke, dispose),
            Shape::Variable { flags } => self.variable(flags),
        };
        let class = if let Shape::Object { class, .. } = shape { class } else { 0 };
        let mut ancestry = self.snapshot.ancestry(class).map(|(_, class)| class);
        let timer = ancestry.clone().find(|class| class.name == "NSTimer");
        Layout {
            type_id: self.catalogue.type_id(value),
            fields,
            counts_itself: ancestry.clone().next().is_some_and(|class| class.counts_itself),
            is_anchor: ancestry.any(|class| ANCHORS.contains(&&*class.name)),
            repeats: timer
                .and_then(|timer| timer.ivars.iter().find(|ivar| ivar.name == "_repeats"))
                .map(|ivar| ivar.offset as usize),
        }
    }

    pub fn class_type(&self, address: u64) -> Type {
        let name = self.snapshot.classes.get(&address).map_or("an unknown class", |class| &class.name);
        // Foundation may be linked into the program.
        let is_users = !self.symbols.is_in_system_library(address) && !name.trim_start_matches('_').starts_with("NS");
        let mut names = self.snapshot.ancestry(address).map(|(_, class)| &*class.name);
        let public = names.find(|name| !is_users && CLUSTERS.contains(name));
        let name = if name == BLOCK_CLASS { "block" } else { public.unwrap_or(name) };
        Type { kind: Kind::Object, name: name.into(), place: None, is_users }
    }

    fn ivars(&mut self, address: u64, is_dying: bool) -> Vec<Field> {
        let classes: Vec<&Class> = self.snapshot.ancestry(address).map(|(_, class)| class).collect();
        // A dying object lists nothing. Bytes and boxed values may hold pointers that Foundation knows nothing of.
        let is_opaque = !is_dying
            && classes.iter().any(|class| class.lists_references)
            && !classes.iter().any(|class| ["NSData", "NSValue", "NSPointerArray"].contains(&&*class.name));
        let unnamed = self.catalogue.label(Via::Pointer, "", None, Ownership::Inferred);
        let (mut fields, mut described) = (Vec::new(), 1);
        for class in classes.iter().rev() {
            for (ivar, ownership) in class.ivars.iter().map(|ivar| (ivar, ownership_of(ivar))) {
                let words = (ivar.offset as usize).div_ceil(8).max(1)..(ivar.offset as usize + ivar.size as usize) / 8;
                if let Some(ownership) = ownership.filter(|_| !words.is_empty()) {
                    let label = self.catalogue.label(Via::Ivar, &ivar.name, Some(&class.name), ownership);
                    fields.push(Field {
                        words,
                        label,
                        may_hold_memory: ownership == Ownership::Inferred && !ivar.holds_objects,
                    });
                }
            }
            let words = std::mem::replace(&mut described, (class.size as usize / 8).max(1))..described;
            if class.ivars.is_empty() && !is_opaque {
                fields.push(Field { words, label: unnamed, may_hold_memory: true });
            }
        }
        if !is_opaque {
            fields.push(Field { words: described..usize::MAX, label: unnamed, may_hold_memory: true });
        }
        fields
    }

    fn block(&mut self, invoke: u64, dispose: u64) -> (Type, Vec<Field>) {
        let source = self.symbols.block(invoke);
        let (place, mut names) = source.map_or((None, Vec::new()), |source| (source.place, source.captures));
        names.retain(|(offset, _)| *offset >= 8 * BLOCK_HEADER_WORDS as u64);
        let kinds = if dispose == 0 { Some(Vec::new()) } else { self.symbols.symbol(dispose).and_then(capture_kinds) };

        // Each capture runs up to the next one that either source knows of.
        let mut starts: Vec<u64> = names.iter().map(|(offset, _)| *offset).collect();
        for &(offset, ownership) in kinds.iter().flatten() {
            starts.extend([offset, offset.saturating_add(if ownership == Ownership::Inferred { 0 } else { 8 })]);
        }
        starts.push(8 * BLOCK_HEADER_WORDS as u64);
        starts.sort_unstable();
        starts.dedup();
        let mut fields = Vec::new();
        for (index, &start) in starts.iter().enumerate() {
            let name = names.iter().filter(|(offset, _)| *offset <= start).max().map_or("", |(_, name)| name);
            let ownership = kinds.as_ref().map_or(Ownership::Inferred, |kinds| {
                kinds
                    .iter()
                    .find(|(offset, _)| *offset == start)
                    .map_or(Ownership::Unretained, |(_, ownership)| *ownership)
            });
            let words = start.div_ceil(8) as usize..starts.get(index + 1).map_or(usize::MAX, |&end| end as usize / 8);
            let label = self.catalogue.label(Via::Capture, name, None, ownership);
            fields.push(Field { words, label, may_hold_memory: ownership != Ownership::Strong });
        }
        let function = self.symbols.symbol(invoke).map(names::readable);
        let name = match &place {
            Some(place) => format!("block at {}:{}", place.file.file_name().unwrap_or_default().display(), place.line),
            None => function.clone().unwrap_or("block".into()),
        };
        let is_users = self.symbols.is_users_code(invoke);
        let value = Type { kind: Kind::Block, name, place, is_users };
        let type_id = self.catalogue.type_id(value.clone());
        self.lasting_names.extend(function.map(|function| (type_id, function)));
        (value, fields)
    }

    fn variable(&mut self, flags: u32) -> (Type, Vec<Field>) {
        // The top four bits of the flags give the variable's kind.
        let ownership = match flags >> 28 {
            3 => Ownership::Strong,
            5 => Ownership::Unretained,
            _ => Ownership::Inferred,
        };
        let label = self.catalogue.label(Via::Value, "", None, ownership);
        let value = Type { kind: Kind::Variable, name: "__block variable".into(), place: None, is_users: false };
        (
            value,
            vec![Field {
                words: VARIABLE_HEADER_WORDS..usize::MAX,
                label,
                may_hold_memory: ownership == Ownership::Inferred,
            }],
        )
    }
}

/// `None` for a weak ivar, which holds no pointer.
fn ownership_of(ivar: &Ivar) -> Option<Ownership> {
    use objarc_abi::member::Ownership as Qualifier;
    const STRONG: u8 = Qualifier::Strong as u8;
    const WEAK: u8 = Qualifier::Weak as u8;
    const UNRETAINED: u8 = Qualifier::Unretained as u8;
    Some(match (ivar.ownership, ivar.setter) {
        (STRONG, _) => Ownership::Strong,
        (WEAK, _) => return None,
        (UNRETAINED, _) if ivar.holds_objects => Ownership::Unretained,
        (_, Setter::Retains) if ivar.holds_objects => Ownership::Declared,
        (_, Setter::Assigns) if ivar.holds_objects => Ownership::Unretained,
        _ => Ownership::Inferred,
    })
}

/// The offset and ownership of each capture that a block's dispose helper deals with. clang
/// spells them out in its name, as in `__destroy_helper_block_e8_32s40r48w56c12_ZTS6Widget`.
fn capture_kinds(helper: &str) -> Option<Vec<(u64, Ownership)>> {
    fn number(text: &mut &str) -> Option<usize> {
        let (digits, rest) = text.split_at(text.find(|letter: char| !letter.is_ascii_digit())?);
        *text = rest;
        digits.parse().ok()
    }
    let (_, mut rest) = helper.strip_prefix("__destroy_helper_block_")?.split_once('_')?;
    let mut kinds = Vec::new();
    // A helper that is private to its file may get a suffix.
    while !rest.is_empty() && !rest.starts_with('.') {
        let offset = number(&mut rest)? as u64;
        let letter;
        (letter, rest) = rest.split_at_checked(1)?;
        let ownership = match letter {
            "s" | "o" | "b" => Ownership::Strong,
            "w" => Ownership::Unretained,
            "r" => {
                rest = rest.trim_start_matches(['w', 'c', 'd']);
                Ownership::Strong
            }
            "c" | "n" => {
                let length = number(&mut rest)?.checked_add(usize::from(letter == "n"))?;
                rest = rest.get(length..)?;
                Ownership::Inferred
            }
            _ => return None,
        };
        kinds.push((offset, ownership));
    }
    Some(kinds)
}

#[cfg(test)]
mod tests {
    use super::Ownership::{Inferred, Strong, Unretained};
    use super::*;

    #[test]
    fn a_helpers_name_gives_the_captures() {
        let kinds = capture_kinds("__destroy_helper_block_ea8_32s40rd48w56n4_8_s072c11_ZTS6Widget96o").unwrap();
        assert_eq!(kinds, [(32, Strong), (40, Strong), (48, Unretained), (56, Inferred), (72, Inferred), (96, Strong)]);
        assert_eq!(capture_kinds("__destroy_helper_block_e8_32x"), None);
        assert_eq!(capture_kinds("__destroy_helper_block_e8_32c99_Z"), None);
    }
}
