//! Gives each selector name one address in a program, so that `_cmd == @selector(foo)`.
//!
//! clang emits a weak symbol `.objc_selector_NAME_TYPES` for each pair of name and types. This writes an object that has
//! one selector for each name with several, and that defines all of those symbols strongly at it. The object is linked
//! first, and the runtime hands out the first selector in the section that has a name.

use anyhow::Result;
use object::write::{Object, Relocation, SectionId, Symbol, SymbolId, SymbolSection};
use object::{Architecture, BinaryFormat, Endianness, RelocationEncoding, RelocationFlags, RelocationKind};
use object::{SectionKind, SymbolFlags, SymbolKind, SymbolScope};
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// Linker flags that let the runtime find the program's selectors.
pub const EXPORT_BOUNDS: [&str; 4] = [
    "--defsym=objarc_selectors_start=__start___objc_selectors",
    "--defsym=objarc_selectors_stop=__stop___objc_selectors",
    "--export-dynamic-symbol=objarc_selectors_start",
    "--export-dynamic-symbol=objarc_selectors_stop",
];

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

    pub fn object(&self) -> Result<Vec<u8>> {
        let mut object = Object::new(BinaryFormat::Elf, ARCHITECTURE, Endianness::Little);
        // Without this section the linker would make the stack executable.
        object.add_section(Vec::new(), b".note.GNU-stack".to_vec(), SectionKind::Other);
        let strings = object.add_section(Vec::new(), b".rodata".to_vec(), SectionKind::ReadOnlyData);
        let strings_start = object.section_symbol(strings);
        let selectors = object.add_section(Vec::new(), b"__objc_selectors".to_vec(), SectionKind::Data);
        // The section must exist for its bounds to.
        object.append_section_data(selectors, &EMPTY_SELECTOR, 8);

        for (name, variants) in self.0.iter().filter(|(_, variants)| variants.len() > 1) {
            let at = object.append_section_data(selectors, &EMPTY_SELECTOR, 8);
            for (field, text) in [Some(name.clone()), agreed_types(variants)].into_iter().flatten().enumerate() {
                let text = object.append_section_data(strings, &[&text[..], b"\0"].concat(), 1);
                object.add_relocation(selectors, pointer(at + 8 * field as u64, strings_start, text))?;
            }
            for types in variants {
                object.add_symbol(hidden([SELECTOR, name, b"_", types].concat(), selectors, at));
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

fn pointer(offset: u64, symbol: SymbolId, addend: u64) -> Relocation {
    let flags =
        RelocationFlags::Generic { kind: RelocationKind::Absolute, encoding: RelocationEncoding::Generic, size: 64 };
    Relocation { offset, symbol, addend: addend as i64, flags }
}

fn hidden(name: Vec<u8>, section: SectionId, value: u64) -> Symbol {
    Symbol {
        name,
        value,
        size: EMPTY_SELECTOR.len() as u64,
        kind: SymbolKind::Data,
        scope: SymbolScope::Linkage,
        weak: false,
        section: SymbolSection::Section(section),
        flags: SymbolFlags::None,
    }
}
