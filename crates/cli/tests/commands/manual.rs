//! Runs the commands that the README and the reference pages show. Pages with a test of their own are not here.

use crate::leaks::knot_with;
use crate::sandbox::{Sandbox, repository};
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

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
            blocks.iter().flat_map(|block| block.lines()).filter(|line| !line.starts_with("make ")).collect();
        assert!(!commands.is_empty(), "{page}");
        sandbox.shell(&format!("export HOME=$PWD\n{}", commands.join("\n")));
    }
}

#[test]
fn the_commands_for_accepting_findings_and_for_a_running_program_work() {
    let sandbox = knot_with(
        r#"@interface Session : NSObject @end
        @implementation Session @end
        NSMutableArray *cache;
        int main(void) {
            [cache = [NSMutableArray new] addObject:[Session new]];
            puts("ready"); fflush(stdout); getchar(); tie();
        }"#,
    );
    let [accepting, attaching] = &blocks("docs/leaks.md", "sh")[..] else { panic!("a block has no test") };
    sandbox.shell(&format!("cp a.m main.m; objarc cc -fobjc-arc main.m -o server\n{accepting}"));

    let mut server = sandbox.command(sandbox.path("server"));
    let mut server = server.env("OBJARC_RECORD", "YES").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    BufReader::new(server.stdout.as_mut().unwrap()).lines().next();
    let answers = sandbox.shell(&attaching.replace("4242", &server.id().to_string()));
    assert!(server.wait().unwrap().success());
    assert!(answers.contains(attaching.trim_end().rsplit_once("# ").unwrap().1), "{answers}");
}

/// scripts/test-gnustep covers the rest of that page, which needs GNUstep Base.
#[test]
fn a_program_for_libobjc2_finds_the_runtime_as_documented() {
    let source = "const char *sel_getName(void *), *sel_registerName(const char *); int puts(const char *);
        int main(void) { puts(sel_getName((void *)sel_registerName(\"found\"))); }";
    let sandbox = Sandbox::with(&[("a.c", source)]);
    sandbox.shell("objarc install --prefix old; cc a.c -Lold/lib -lobjc -o your-program; rm -r old");
    let output = sandbox.shell(&format!("export HOME=$PWD\n{}", blocks("docs/gnustep.md", "sh")[0]));
    assert!(output.ends_with("\nfound\n"), "{output}");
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
