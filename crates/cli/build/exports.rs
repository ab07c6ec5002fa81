//! Decides which symbols the libraries export: those that objarc's crates define under a name of their own choosing.

use anyhow::Result;
use object::read::archive::ArchiveFile;
use object::{Object, ObjectSymbol, SymbolScope};
use std::collections::BTreeSet;

pub fn of_archive(bytes: &[u8]) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for member in ArchiveFile::parse(bytes)?.members() {
        let member = member?;
        // rustc names each member for its crate, which leaves out std, compiler-builtins and mimalloc.
        if member.name().starts_with(b"objarc_") {
            names.extend(defined(member.data(bytes)?, &[SymbolScope::Dynamic])?);
        }
    }
    names.retain(|name| !is_named_by_rustc(name));
    Ok(names)
}

/// The symbols that the object file `bytes` defines with one of `scopes`.
pub fn defined(bytes: &[u8], scopes: &[SymbolScope]) -> Result<Vec<String>> {
    let file = object::File::parse(bytes)?;
    let wanted = file.symbols().filter(|symbol| !symbol.is_undefined() && scopes.contains(&symbol.scope()));
    wanted.map(|symbol| Ok(symbol.name()?.to_owned())).collect()
}

fn is_named_by_rustc(name: &str) -> bool {
    // Unlike a C++ name, one of Rust's older scheme ends in a hash: "17h", 16 digits and "E".
    let hashed = name.starts_with("_ZN") && name.rfind("17h").is_some_and(|at| name.len() - at >= 20);
    hashed || name.contains(".llvm.") || ["_R", "__rust", "rust_", "anon."].iter().any(|start| name.starts_with(start))
}
