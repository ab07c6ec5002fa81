//! Holds the modules of each crate to depending on one another in one direction.

use proc_macro2::{TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// For each top-level module, the others that it names through `crate::`.
type Imports = BTreeMap<String, BTreeSet<String>>;

fn sources(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("src")
}

fn note_paths(tokens: TokenStream, found: &mut BTreeSet<String>) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        match (token, tokens.get(index + 3)) {
            (TokenTree::Group(group), _) => note_paths(group.stream(), found),
            (TokenTree::Ident(word), Some(TokenTree::Ident(module))) if word == "crate" => {
                _ = found.insert(module.to_string())
            }
            (TokenTree::Ident(word), Some(TokenTree::Group(list))) if word == "crate" => {
                let items: Vec<String> = list.stream().into_iter().map(|token| token.to_string()).collect();
                found.extend(items.split(|token| token == ",").filter_map(|item| item.first().cloned()));
            }
            _ => {}
        }
    }
}

fn note_files(path: &Path, found: &mut BTreeSet<String>) {
    if path.is_dir() {
        fs::read_dir(path).unwrap().for_each(|entry| note_files(&entry.unwrap().path(), found));
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        note_paths(fs::read_to_string(path).unwrap().parse().unwrap(), found);
    }
}

fn imports(name: &str) -> Imports {
    let mut imports = Imports::new();
    for path in fs::read_dir(sources(name)).unwrap().map(|entry| entry.unwrap().path()) {
        note_files(&path, imports.entry(path.file_stem().unwrap().to_str().unwrap().into()).or_default());
    }
    imports.retain(|module, _| module != "lib" && module != "main");
    let modules: BTreeSet<String> = imports.keys().cloned().collect();
    imports.iter_mut().for_each(|(module, used)| used.retain(|other| other != module && modules.contains(other)));
    assert!(imports.values().any(|used| !used.is_empty()), "found no imports in {name}");
    imports
}

#[test]
fn runtime_modules_import_only_from_those_listed_before_them() {
    let root = fs::read_to_string(sources("runtime").join("lib.rs")).unwrap();
    let order: Vec<&str> = root.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    for (module, used) in imports("runtime") {
        let lower = &order[..order.iter().position(|listed| *listed == module).unwrap()];
        let upward: Vec<_> = used.iter().filter(|other| !lower.contains(&other.as_str())).collect();
        assert!(upward.is_empty(), "`{module}` imports from {upward:?}, which lib.rs lists after it");
    }
}

#[test]
fn the_command_has_no_import_cycle() {
    let mut remaining = imports("cli");
    while let Some(lowest) = remaining.iter().find(|(_, used)| used.is_empty()).map(|(module, _)| module.clone()) {
        remaining.remove(&lowest);
        remaining.values_mut().for_each(|used| _ = used.remove(&lowest));
    }
    assert!(remaining.is_empty(), "these modules are in a cycle, or depend on one: {remaining:#?}");
}
