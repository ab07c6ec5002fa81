//! The installed runtime, as software written for libobjc2 uses it.

use crate::sandbox::{Sandbox, repository};
use std::collections::HashSet;

const SYMBOLS: &str = include_str!("../../../../tests/clients/symbols.txt");
/// Only the compiler names these.
const UNDECLARED: [&str; 5] = [
    "_ZTVN7gnustep7libobjc22__objc_class_type_infoE",
    "__gnustep_objc_personality_v0",
    "__gnustep_objcxx_personality_v0",
    "__objc_id_type_info",
    "__objc_load",
];
const OBJC: &str = "-fobjc-runtime=gnustep-2.0 -fblocks -fexceptions -fPIC -Iinclude";
const LIBRARY: &str = "-Llib -Wl,-rpath,$PWD/lib -lobjc";

fn installed(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::with(files);
    sandbox.output_of("install --prefix .");
    sandbox
}

#[test]
fn every_name_of_the_abi_is_exported_and_no_cxx_library_is_needed() {
    let sandbox = installed(&[]);
    let exported = sandbox.shell("nm -j -D --defined-only lib/libobjc.so.4.6");
    let exported: HashSet<_> = exported.lines().collect();
    assert_eq!(SYMBOLS.lines().filter(|name| !exported.contains(name)).collect::<Vec<_>>(), [""; 0]);
    let loaded = sandbox.shell("ldd -r lib/libobjc.so.4.6 2>&1");
    assert!(loaded.contains("libc.so") && !loaded.contains("c++") && !loaded.contains("undefined"), "{loaded}");
}

#[test]
fn the_headers_declare_every_name_in_every_language() {
    let names = SYMBOLS.lines().filter(|name| !UNDECLARED.contains(name));
    let uses: String = names.map(|name| format!("keep = (uintptr_t)&{name};\n")).collect();
    let sandbox = installed(&[(
        "uses",
        &format!("static volatile uintptr_t keep;\nint main(void) {{\n{uses}return !keep; }}\n"),
    )]);
    let headers = sandbox.shell("cd include; ls *.h objc/*.h");
    let mut alone = String::new();
    for (index, header) in headers.lines().enumerate() {
        sandbox
            .write(&format!("{index}.in"), &format!("#include <{header}>\n#include <{header}>\nextern int unused;\n"));
        alone += &format!("{index}.in ");
    }
    sandbox.shell(&format!("cat {alone} uses >all"));
    let objc = ["objective-c", "objective-c++"]
        .map(|language| ["", "-fobjc-arc"].map(|arc| format!("clang {OBJC} {arc} -x {language}")));
    let plain = ["gcc -x c -std=c99", "g++ -x c++", "clang -x c", "clang -x c++ -std=c++11"].map(String::from);
    for compiler in objc.iter().flatten().chain(&plain) {
        let strict = format!("{compiler} -Iinclude -Wall -Wextra -Wundef -pedantic -Werror");
        sandbox.shell(&format!("{strict} -fsyntax-only {alone}; {strict} all {LIBRARY}; ./a.out"));
    }
}

/// Objective-C, Objective-C++ and C++ each throw, pass on, nest and catch the exceptions of each.
#[test]
fn exceptions_cross_languages_with_either_cxx_library_however_it_is_loaded() {
    let sandbox = installed(&[]);
    let tests = repository().join("tests");
    sandbox.shell(&format!("cp '{0}'/clients/exceptions/* '{0}'/support/root.* .", tests.display()));
    sandbox.shell(&format!("clang {OBJC} -c root.m; clang -fPIC -c main.c"));
    for (library, level) in [("libstdc++", "-O0"), ("libc++", "-O2")] {
        let cxx = format!("clang++ -stdlib={library} {level}");
        sandbox.shell(&format!("clang {OBJC} {level} -fobjc-arc -fobjc-arc-exceptions -c objc.m"));
        sandbox.shell(&format!("{cxx} {OBJC} -std=c++17 -fobjc-arc -c objcxx.mm cxx.cc"));
        let link = format!("{cxx} objc.o objcxx.o cxx.o root.o");
        for line in [
            format!("{link} main.o {LIBRARY}; ./a.out"),
            format!("{link} main.o lib/libobjc.a; ./a.out"),
            format!("{link} main.o -static-libstdc++ {LIBRARY}; ./a.out"),
            format!(
                "{link} -shared -o plugin.so {LIBRARY}; clang main.o -Wl,--no-as-needed {LIBRARY}; ./a.out ./plugin.so"
            ),
        ] {
            assert_eq!(sandbox.shell(&line), "15884 chains\n", "{line}");
        }
    }
}

#[test]
fn a_project_for_libobjc2_finds_the_runtime_through_pkg_config_and_cmake() {
    let source = "#include <objc/runtime.h>\n#include <stdio.h>
        __attribute__((objc_root_class)) @interface Own @end
        @implementation Own + (const char *)name { return class_getName(self); } @end
        int main(void) { printf(\"%s %d\", [Own name], __OBJARC__); }";
    let project = "cmake_minimum_required(VERSION 3.16)\nproject(a OBJC)\nfind_package(libobjc REQUIRED)
        add_executable(a ../a.m)\ntarget_compile_options(a PRIVATE -fobjc-runtime=gnustep-2.0)\ntarget_link_libraries(a objc)";
    let sandbox = installed(&[("a.m", source), ("project/CMakeLists.txt", project)]);
    let clang = "export PKG_CONFIG_PATH=lib/pkgconfig; clang -fobjc-runtime=gnustep-2.0 a.m";
    for line in [
        format!("{clang} $(pkg-config --cflags --libs libobjc); LD_LIBRARY_PATH=lib ./a.out"),
        "OBJC=clang cmake -G Ninja -S project -B build -DCMAKE_PREFIX_PATH=$PWD >&2; ninja -C build -v >&2; build/a"
            .into(),
        format!("rm lib/*.so*; {clang} $(pkg-config --static --cflags --libs libobjc); ./a.out"),
    ] {
        assert_eq!(sandbox.shell(&line), "Own 1", "{line}");
    }
}

/// Runs a shell line that must abort, and checks that its message has each of `parts`.
fn aborts(sandbox: &Sandbox, line: &str, parts: &[&str]) {
    let output = sandbox.shell(&format!("{line} 2>&1 || echo status $?"));
    assert!(parts.iter().chain(&["status 134"]).all(|part| output.contains(part)), "{line}\n{output}");
}

const PARENT: &str = "__attribute__((objc_root_class)) @interface Parent { Class isa; } + (int)value; @end\n";
const OPEN_ALL: &str = "#include <dlfcn.h>\n#include <stdio.h>
    int main(int count, char **paths) { while (*++paths) if (!dlopen(*paths, RTLD_LAZY | RTLD_GLOBAL)) puts(dlerror()); }";

fn parent_with_value(value: u8) -> String {
    format!("{PARENT}@implementation Parent + (int)value {{ return {value}; }} @end\n")
}

#[test]
fn code_for_another_abi_is_refused_by_name() {
    let sandbox = installed(&[("old.m", &parent_with_value(1)), ("open.c", OPEN_ALL)]);
    sandbox.shell(&format!("clang open.c -Wl,--no-as-needed {LIBRARY}"));
    for abi in ["gcc", "gnustep-1.9"] {
        sandbox.shell(&format!("clang -fobjc-runtime={abi} -shared -fPIC old.m -o old.so"));
        aborts(&sandbox, "./a.out ./old.so", &["old.", "-fobjc-runtime=gnustep-2"]);
    }
}

#[test]
fn a_duplicate_class_is_reported_with_both_files_and_the_first_is_used() {
    let main = format!("{PARENT}int main(void) {{ return [Parent value] - 1; }}");
    let sandbox = installed(&[
        ("one.m", &parent_with_value(1)),
        ("two.m", &parent_with_value(2)),
        ("main.m", &main),
        ("open.c", OPEN_ALL),
    ]);
    sandbox.shell(&format!(
        "for name in one two; do clang {OBJC} -shared $name.m {LIBRARY} -Wl,-Bsymbolic -o $name.so; done"
    ));
    let output =
        sandbox.shell(&format!("clang {OBJC} main.m -Wl,--no-as-needed ./one.so ./two.so {LIBRARY}; ./a.out 2>&1"));
    assert!(["Parent", "one.so", "two.so"].iter().all(|part| output.contains(part)), "{output}");
}

/// A class refers to its superclass by a symbol, so it is the dynamic linker that finds one missing.
#[test]
fn a_missing_superclass_is_reported_with_the_file_that_needs_it() {
    let source = format!("{PARENT}@interface Orphan : Parent @end @implementation Orphan @end");
    let sandbox = installed(&[("orphan.m", &source), ("open.c", OPEN_ALL)]);
    let output = sandbox
        .shell(&format!("clang {OBJC} -shared orphan.m {LIBRARY} -o orphan.so; clang open.c; ./a.out ./orphan.so"));
    assert!(output.contains("orphan.so") && output.contains("_OBJC_CLASS_Parent"), "{output}");
}
