//! Holds docs/memory-management.md to what its commands print.

use crate::sandbox::{Sandbox, repository};
use std::fs;

/// Addresses and process numbers differ between runs.
const NORMALISE: &str = r"sed -E 's/^objc\[[0-9]+\]: //; s/0x[0-9a-f]+/0x…/g; s/ +$//'";

#[test]
fn the_guide_shows_what_each_example_prints() {
    let guide = fs::read_to_string(repository().join("docs/memory-management.md")).unwrap();
    let sandbox = Sandbox::new();
    for entry in repository().join("examples/memory").read_dir().unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        assert!(name.ends_with(".h") || guide.contains(&format!(" {name}")), "the guide does not run {name}");
        fs::copy(entry.path(), sandbox.path(&name)).unwrap();
    }
    let sessions: Vec<_> = guide.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(!sessions.is_empty());
    for session in sessions {
        let commands = session.lines().filter_map(|line| line.strip_prefix("$ "));
        let run = |command| {
            let output = sandbox.shell(&format!("{{ {command} || echo failed; }} 2>&1 | {NORMALISE}"));
            format!("$ {command}\n{output}")
        };
        let actual: String = commands.map(run).collect();
        assert!(actual == session, "the guide has:\n{session}\nbut it should have:\n{actual}");
    }
}
