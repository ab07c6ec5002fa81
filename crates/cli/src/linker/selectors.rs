//! Gives each selector name one address in a program, so that `_cmd == @selector(foo)`.
//!
//! clang emits a symbol `.objc_selector_NAME_TYPES` for each pair of name and types, in a COMDAT group of that name. This
//! writes an object with one selector for each name, at which it defines all of that name's symbols. The object is linked
//! first and has the same groups, so the linker drops clang's selectors. The runtime finds the table by its bounds, and
//! hands out its entries.

use anyhow::Result;
use object::write::{Comdat, Object, Relocation, SectionId, Symbol, SymbolId, SymbolSection};
use object::{Architecture, BinaryFormat, ComdatKind, Endianness, RelocationEncoding, RelocationFlags, RelocationKind};
use object::{SectionFlags, SectionKind, SymbolFlags, SymbolKind, SymbolScope, elf};
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// The symbols that bound the table. Only an executable has them.
pub const BOUNDS: [&str; 2] = ["objarc_selectors_start", "objarc_selectors_stop"];

/// That of the libraries which this command carries.
const ARCHITECTURE: Architecture = match env!("OBJARC_TARGET").as_bytes() {
    [b'a', ..] => Architecture::Aarch64,
    _ => Architecture::X86_64,
};
const SELECTOR: &[u8] = b".objc_selector_";
const EMPTY_SELECTOR: [u8; 16] = [0; 16];

/// For each name, its types as the symbols spell them. Those of an untyped selector are empty.
#[derive(Default)]
pub struct Selectors(BTreeMap<Vec<u8>, BTreeSet<Vec<u8>>>);

impl Selectors {
    /// Takes the symbols of one object.
    pub fn note(&mut self, symbols: &[&[u8]]) {
        let after =
            |start: &[u8]| symbols.iter().filter_map(|symbol| symbol.strip_prefix(start)).collect::<HashSet<_>>();
        let (names, encodings) = (after(b".objc_sel_name_"), after(b".objc_sel_types_"));
        for joined in after(SELECTOR) {
            // Both parts may hold underscores, but each has a symbol of its own.
            let mut splits =
                (0..joined.len()).filter(|at| joined[*at] == b'_').map(|at| (&joined[..at], &joined[at + 1..]));
            if let Some((name, types)) =
                splits.find(|(name, types)| names.contains(name) && (types.is_empty() || encodings.contains(types)))
            {
                self.0.entry(name.to_vec()).or_default().insert(types.to_vec());
            }
        }
    }

    pub fn object(&self, with_bounds: bool) -> Result<Vec<u8>> {
        let mut object = Object::new(BinaryFormat::Elf, ARCHITECTURE, Endianness::Little);
        // Without this section the linker would make the stack executable.
        object.add_section(Vec::new(), b".note.GNU-stack".to_vec(), SectionKind::Other);
        let strings = object.add_section(Vec::new(), b".rodata".to_vec(), SectionKind::ReadOnlyData);
        let strings_start = object.section_symbol(strings);
        let selectors = object.add_section(Vec::new(), b"__objc_selectors".to_vec(), SectionKind::Data);

        for (name, variants) in &self.0 {
            let at = object.append_section_data(selectors, &EMPTY_SELECTOR, 8);
            let agreed = agreed_types(variants);
            for (field, text) in [Some(name), agreed.as_ref()].into_iter().flatten().enumerate() {
                let text = object.append_section_data(strings, &[&text[..], b"\0"].concat(), 1);
                object.add_relocation(selectors, pointer(at + 8 * field as u64, strings_start, text))?;
            }
            for types in variants {
                let name = [SELECTOR, name, b"_", types].concat();
                let symbol = object.add_symbol(definition(name, SymbolScope::Linkage, selectors, at));
                // Where types conflict, clang's selectors stay, unused, so that the runtime learns each set of types.
                if agreed.is_some() || variants.len() == 1 {
                    claim_group(&mut object, symbol);
                }
            }
        }
        if with_bounds {
            let end = object.append_section_data(selectors, &[], 8);
            for (name, at) in BOUNDS.into_iter().zip([0, end]) {
                object.add_symbol(definition(name.into(), SymbolScope::Dynamic, selectors, at));
            }
        }
        Ok(object.write()?)
    }
}

/// The types of a name that has only one set of them. Forwarding may trust a selector's types, so they must be right.
fn agreed_types(variants: &BTreeSet<Vec<u8>>) -> Option<Vec<u8>> {
    let mut typed = variants.iter().filter(|types| !types.is_empty());
    let only = typed.next().filter(|_| typed.next().is_none())?;
    // A symbol has \x01 for "@", which would otherwise start a version.
    Some(only.iter().map(|byte| if *byte == 1 { b'@' } else { *byte }).collect())
}

fn claim_group(object: &mut Object, symbol: SymbolId) {
    // A group must have a member.
    let member = object.add_section(Vec::new(), b".rodata.claim".to_vec(), SectionKind::ReadOnlyData);
    object.section_mut(member).flags =
        SectionFlags::Elf { sh_type: elf::SHT_PROGBITS, sh_flags: elf::SHF_ALLOC | elf::SHF_GROUP };
    object.add_comdat(Comdat { kind: ComdatKind::Any, symbol, sections: vec![member] });
}

fn pointer(offset: u64, symbol: SymbolId, addend: u64) -> Relocation {
    let flags =
        RelocationFlags::Generic { kind: RelocationKind::Absolute, encoding: RelocationEncoding::Generic, size: 64 };
    Relocation { offset, symbol, addend: addend as i64, flags }
}

fn definition(name: Vec<u8>, scope: SymbolScope, section: SectionId, value: u64) -> Symbol {
    let section = SymbolSection::Section(section);
    Symbol { name, value, size: 0, kind: SymbolKind::Data, scope, weak: false, section, flags: SymbolFlags::None }
}
