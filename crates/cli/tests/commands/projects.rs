//! objarc under other tools.

use crate::sandbox::{Sandbox, repository};

const HELLO: &str = "#import <Foundation/Foundation.h>\n#include <stdio.h>
    int main(void) { ^{ puts(object_getClassName([NSObject new])); }(); }";

fn mixed_example() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.shell(&format!("cp '{}'/* .", repository().join("examples/mixed").display()));
    sandbox
}

/// Runs the commands that docs/projects.md shows under `heading`.
fn as_documented(sandbox: &Sandbox, heading: &str) -> String {
    let page = std::fs::read_to_string(repository().join("docs/projects.md")).unwrap();
    let section = page.split_once(&format!("## {heading}\n")).unwrap().1;
    sandbox.shell(section.split("```").nth(1).unwrap().strip_prefix("sh\n").unwrap())
}

#[test]
fn a_mixed_project_builds_in_every_way() {
    for heading in ["No build system", "make", "CMake", "Meson"] {
        assert_eq!(as_documented(&mixed_example(), heading).lines().last(), Some("median 9"), "{heading}");
    }
}

#[test]
fn the_recipe_for_ci_fails_on_a_new_cycle() {
    let sandbox = mixed_example();
    as_documented(&sandbox, "Failing a build on a retain cycle");
    sandbox.shell("sed -i 's/int> _numbers;/& id _owner;/; s/_numbers.push_back/_owner = self; &/' Tally.mm");
    // The program's own check would also notice, so let it pass.
    sandbox.shell("sed -i 's/return watcher.*/return 0;/' main.m; make tally; ./tally");
    let report = sandbox
        .shell("if make check >&2; then exit 1; fi; objarc leaks --json leaks.json -- ./tally >&2 || cat leaks.json");
    assert!(report.contains("\"cycle\"") && report.contains("_owner"), "{report}");
}

#[test]
fn plain_clang_finds_an_installation_through_pkg_config_and_cmake() {
    let project = "cmake_minimum_required(VERSION 3.16)\nproject(a OBJC)\nfind_package(objarc 0.1 REQUIRED)
        find_package(libobjc REQUIRED)\nadd_executable(a a.m)\ntarget_link_libraries(a objarc::Foundation objc)";
    let sandbox = Sandbox::with(&[("a.m", HELLO), ("CMakeLists.txt", project)]);
    sandbox.shell("objarc install --prefix staged; mv staged prefix");
    assert!(!sandbox.path("prefix/include/Foundation").exists());
    let flags = "$(PKG_CONFIG_PATH=$PWD/prefix/lib/pkgconfig pkg-config --cflags --libs objarc libobjc)";
    assert_eq!(sandbox.shell(&format!("clang a.m {flags}; ./a.out")), "NSObject\n");
    let line = "OBJC=clang cmake -G Ninja -B build -DCMAKE_PREFIX_PATH=$PWD/prefix >&2; ninja -C build >&2; build/a";
    assert_eq!(sandbox.shell(line), "NSObject\n");
}

#[test]
fn clangd_finds_the_headers() {
    let sandbox = mixed_example();
    let errors = |file: &str| sandbox.shell(&format!("clangd --check={file} --log=error --tweaks=none 2>&1 || true"));
    assert!(errors("main.m").contains("file not found"));
    as_documented(&sandbox, "Editors");
    assert_eq!(errors("main.m") + &errors("Making.mrc.m"), "");

    let entry = serde_json::json!([{"directory": sandbox.path(""), "file": "main.m", "command": "objarc cc -fobjc-arc -c main.m"}]);
    sandbox.write("compile_commands.json", &entry.to_string());
    sandbox.shell("objarc clangd >.clangd");
    assert_eq!(errors("main.m"), "");
}

#[test]
fn gdb_unwinds_through_a_send() {
    let source = "#import <Foundation/Foundation.h>
        @interface Door : NSObject @end
        @implementation Door
        + (void)initialize { __builtin_trap(); }
        + (void)knock {}
        @end
        int main(void) { [Door knock]; }";
    let sandbox = Sandbox::with(&[("a.m", source)]);
    for verb in ["cc", "build"] {
        let trace =
            sandbox.shell(&format!("objarc {verb} -g -O0 a.m -o a; gdb -nx -batch -ex run -ex bt ./a | grep '^#'"));
        let (first, last) = (trace.lines().next().unwrap(), trace.lines().last().unwrap());
        assert!(first.contains("initialize") && last.contains("main () at a.m:7"), "{trace}");
        assert!(trace.contains("objc_msgSend") && !trace.contains("??"), "{trace}");
    }
}
