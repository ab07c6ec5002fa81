//! Runs every program in the repository's `tests/` folders. docs/development.md has the conventions.

mod case;
#[path = "../sandbox/mod.rs"]
mod sandbox;

use case::Case;
use libtest_mimic::{Arguments, Trial};
use std::path::{Path, PathBuf};

fn main() -> std::process::ExitCode {
    // A backtrace of the harness says nothing about why a program failed.
    std::panic::set_hook(Box::new(|_| {}));
    let root = sandbox::repository().join("tests");
    let folders = children(&root).into_iter().filter(|folder| folder.is_dir() && !folder.ends_with("support"));
    let mut trials = Vec::new();
    for source in folders.flat_map(|folder| children(&folder)).filter(|path| is_program(path)) {
        for level in ["-O0", "-O2"] {
            let name = format!("{}:{}", source.strip_prefix(&root).unwrap().display(), &level[1..]);
            let source = source.clone();
            trials.push(Trial::test(name, move || {
                Case::read(source, level).check();
                Ok(())
            }));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn children(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn is_program(path: &Path) -> bool {
    let name = path.to_string_lossy();
    (name.ends_with(".m") || name.ends_with(".mm")) && !name.ends_with(".mrc.m")
}
