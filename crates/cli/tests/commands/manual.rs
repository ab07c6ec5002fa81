//! Runs the commands that the README and the reference pages show. Pages with a test of their own are not here.

use crate::sandbox::{Sandbox, repository};
use std::fs;

/// A folder that looks like a checkout, as far as the manual's commands go.
fn checkout() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.shell(&format!("cp -r '{}' .", repository().join("examples").display()));
    sandbox
}

fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(repository().join(page)).unwrap();
    let blocks = text.split("```").filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'));
    blocks.map(String::from).collect()
}

#[test]
fn the_readme_shows_real_output() {
    let sandbox = checkout();
    let sessions = blocks("README.md", "console");
    assert_eq!(sessions.len(), 2);
    for session in sessions {
        let (command, shown) = session.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
        assert_eq!(sandbox.shell(&format!("{command} 2>&1 || true")), shown);
    }
}

#[test]
fn each_page_s_commands_work_in_a_checkout() {
    for page in ["README.md", "docs/commands.md", "docs/install.md"] {
        let (sandbox, blocks) = (checkout(), blocks(page, "sh"));
        let commands: Vec<&str> =
            blocks.iter().flat_map(|block| block.lines()).filter(|line| line.starts_with("objarc ")).collect();
        assert!(!commands.is_empty(), "{page}");
        sandbox.shell(&commands.join("\n"));
    }
}

#[test]
fn each_make_target_that_the_manual_names_exists() {
    let makefile = fs::read_to_string(repository().join("Makefile")).unwrap();
    let pages = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    // That page is about users' own makefiles.
    let pages = pages.filter(|page| !page.ends_with("projects.md"));
    for page in
        pages.filter(|page| page.extension().is_some_and(|end| end == "md")).chain([repository().join("README.md")])
    {
        let text = fs::read_to_string(&page).unwrap();
        for rest in text.split("`make ").skip(1).chain(text.split("\nmake ").skip(1)) {
            let target = rest.split([' ', '`', '\n']).next().unwrap();
            assert!(
                target.is_empty() || makefile.contains(&format!("\n{target}:")),
                "{}: make {target}",
                page.display()
            );
        }
    }
}
