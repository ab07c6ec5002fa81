//! Holds the modules of each crate to depending on one another in one direction.

use proc_macro2::{TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// For each module in a folder, the others there that it names.
type Imports = BTreeMap<String, BTreeSet<String>>;

fn sources(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("src")
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

/// Notes what follows `parent::` in each path.
fn note_paths(tokens: TokenStream, parent: &str, found: &mut BTreeSet<String>) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        let is_path = || tokens[index + 1..index + 3].iter().all(|colon| colon.to_string() == ":");
        match (token, tokens.get(index + 3)) {
            (TokenTree::Group(group), _) => note_paths(group.stream(), parent, found),
            (TokenTree::Ident(word), Some(TokenTree::Ident(module))) if word == parent && is_path() => {
                _ = found.insert(module.to_string())
            }
            (TokenTree::Ident(word), Some(TokenTree::Group(list))) if word == parent && is_path() => {
                let items: Vec<String> = list.stream().into_iter().map(|token| token.to_string()).collect();
                found.extend(items.split(|token| token == ",").filter_map(|item| item.first().cloned()));
            }
            _ => {}
        }
    }
}

fn note_files(path: &Path, parent: &str, found: &mut BTreeSet<String>) {
    if path.is_dir() {
        children(path).for_each(|child| note_files(&child, parent, found));
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        note_paths(fs::read_to_string(path).unwrap().parse().unwrap(), parent, found);
    }
}

fn imports(folder: &Path) -> Imports {
    let stem = |path: &Path| path.file_stem().unwrap().to_str().unwrap().to_owned();
    let name = if folder.ends_with("src") { "crate".into() } else { stem(folder) };
    let mut imports = Imports::new();
    for path in children(folder) {
        let used = imports.entry(stem(&path)).or_default();
        note_files(&path, &name, used);
        let top = if path.is_dir() { path.join("mod.rs") } else { path };
        if top.exists() {
            note_files(&top, "super", used);
        }
    }
    imports.retain(|module, _| !["lib", "main", "mod"].contains(&module.as_str()));
    let modules: BTreeSet<String> = imports.keys().cloned().collect();
    imports.iter_mut().for_each(|(module, used)| used.retain(|other| other != module && modules.contains(other)));
    assert!(imports.values().any(|used| !used.is_empty()), "found no imports in {}", folder.display());
    imports
}

/// `separator` divides the `root` file of a crate or of one of its folders into layers, the lowest first.
fn check_layers(name: &str, root: &str, separator: &str) {
    let path = sources(name).join(root);
    let text = fs::read_to_string(&path).unwrap();
    let layer = |module: &str| text.split(separator).position(|part| part.contains(&format!("mod {module};"))).unwrap();
    for (module, used) in imports(path.parent().unwrap()) {
        let upward: Vec<_> = used.iter().filter(|other| layer(other) >= layer(&module)).collect();
        assert!(upward.is_empty(), "`{module}` imports from {upward:?}, which {root} does not list as lower");
    }
}

#[test]
fn runtime_modules_import_only_from_those_listed_before_them() {
    check_layers("runtime", "lib.rs", "\n");
    check_layers("runtime", "sys/mod.rs", "\n\n");
}

#[test]
fn the_command_s_modules_import_only_from_lower_layers() {
    check_layers("cli", "main.rs", "\n\n");
}

#[test]
fn no_folder_of_the_command_has_an_import_cycle() {
    for folder in ["explain", "explain/ir", "leaks", "leaks/analysis", "leaks/html", "linker", "symbols"] {
        let mut remaining = imports(&sources("cli").join(folder));
        while let Some(lowest) = remaining.iter().find(|(_, used)| used.is_empty()).map(|(module, _)| module.clone()) {
            remaining.remove(&lowest);
            remaining.values_mut().for_each(|used| _ = used.remove(&lowest));
        }
        assert!(remaining.is_empty(), "in {folder}, these are in a cycle, or depend on one: {remaining:#?}");
    }
}
