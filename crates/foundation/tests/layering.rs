//! Holds Foundation's modules to the layers that `lib.rs` lists them in.

use std::fs;
use std::path::Path;

fn text_of(module: &Path) -> String {
    match fs::read_dir(module) {
        Ok(entries) => entries.map(|entry| text_of(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(module.with_extension("rs")).unwrap(),
    }
}

#[test]
fn no_module_imports_from_a_higher_layer() {
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = fs::read_to_string(sources.join("lib.rs")).unwrap();
    let mut layers = Vec::new();
    for (layer, group) in root.split("\n\n").enumerate() {
        let modules = group.lines().filter_map(|line| line.strip_prefix("pub mod ")?.strip_suffix(';'));
        layers.extend(modules.map(|module| (module, layer)));
    }
    assert!(layers.first().unwrap().1 < layers.last().unwrap().1, "lib.rs lists no layers");
    for &(module, layer) in &layers {
        let text = text_of(&sources.join(module));
        assert!(!text.contains(" crate::{") || module == "prelude", "`{module}` hides its imports in a list");
        for (higher, _) in layers.iter().filter(|other| other.1 > layer) {
            assert!(!text.contains(&format!("crate::{higher}::")), "`{module}` imports from `{higher}`");
        }
    }
}
