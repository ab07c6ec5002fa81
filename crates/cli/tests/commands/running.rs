use crate::PRINT_VALUE;
use crate::sandbox::{Finish, Sandbox, repository};
use std::fs;
use std::os::unix::process::ExitStatusExt;

#[test]
fn the_demo_prints_what_it_should() {
    let example = repository().join("examples/ownership.m");
    for level in ["-O0", "-O2"] {
        let done = Sandbox::new().objarc(&["run", level, "-Wall", "-Werror"]).arg(&example).succeed();
        assert_eq!(done.stdout, fs::read_to_string(example.with_extension("stdout")).unwrap());
    }
}

#[test]
fn arguments_streams_and_status_pass_through() {
    let source = r#"#include <stdio.h>
        int main(int count, char **words) {
            for (int i = 1; i < count; i++) printf("[%s]", words[i]);
            printf("%c", getchar());
            fputs("complaint", stderr);
            return 42;
        }"#;
    let sandbox = Sandbox::with(&[("a.m", source)]);
    let input = fs::File::open(sandbox.write("input", "x")).unwrap();
    let done = sandbox.objarc(&["run", "a.m", "--", "--help", "a b", "", "--", "--mrc"]).stdin(input).finish();
    assert_eq!(
        (done.status.code(), &*done.stdout, &*done.stderr),
        (Some(42), "[--help][a b][][--][--mrc]x", "complaint")
    );
}

#[test]
fn signals_pass_through_with_their_usual_effect() {
    let sandbox = Sandbox::with(&[("a.m", "#include <signal.h>\nint main(void) { raise(SIGPIPE); }")]);
    assert_eq!(sandbox.objarc(&["run", "a.m"]).finish().status.signal(), Some(13));
}

#[test]
fn arc_is_on_unless_a_flag_or_a_file_says_not() {
    let other = "int other(void) { return __has_feature(objc_arc); }";
    let main = format!("int other(void);\n#define VALUE 100 + 10 * __has_feature(objc_arc) + other()\n{PRINT_VALUE}");
    let sandbox = Sandbox::with(&[("a.m", &main), ("b.m", other), ("b.mrc.m", other)]);
    for (line, expected) in [
        ("run a.m b.m", "111"),
        ("run -fno-objc-arc a.m b.m", "100"),
        ("run a.m b.mrc.m", "110"),
        ("run a.m --mrc b.m", "110"),
        ("run --mrc=./a.m a.m b.m", "101"),
    ] {
        assert_eq!(sandbox.output_of(line), expected, "{line}");
    }
    assert_eq!(sandbox.shell("objarc cc a.m b.m -o a; ./a"), "100");
}

#[test]
fn files_and_command_lines_as_people_write_them() {
    let source = format!("\u{feff}// 注释\n#define VALUE 7\n{PRINT_VALUE}").replace('\n', "\r\n");
    let sandbox = Sandbox::with(&[("my café/a, b.m", &source), ("b.cpp", "auto b = [] {};")]);
    assert_eq!(sandbox.output_of("run -framework Foundation -lobjc -std=c11 -std=c++17 'my café/a, b.m' b.cpp"), "7");
    assert_eq!(
        sandbox.shell("XDG_DATA_HOME=\"$PWD/my, data\" objarc cc my*/*.m -framework Foundation -lobjc; ./a.out"),
        "7"
    );
    for value in ["1", "2"] {
        sandbox.write("text", &format!("#define VALUE {value}\n{PRINT_VALUE}"));
        assert_eq!(sandbox.shell("objarc run -x objective-c - <text"), value);
    }
}

#[test]
fn foundation_can_be_imported_as_a_module_among_other_headers() {
    let main = r#"#include <stdio.h>
        #import <objc/runtime.h>
        #import "dog.h"
        #import <Foundation/Foundation.h>
        int main(void) { @autoreleasepool { printf("%s %s", class_getName(Dog.class), @"woof".UTF8String); } }"#;
    let sandbox = Sandbox::with(&[
        ("dog.h", "@import Foundation;\n@interface Dog : NSObject\n@property NSString *name;\n@end"),
        ("dog.m", "#import <Foundation/NSString.h>\n#import \"dog.h\"\n@implementation Dog\n@end"),
        ("main.m", main),
    ]);
    for line in [
        "objarc run -Wall -Werror main.m dog.m",
        "CLANG=clang objarc build main.m dog.m -o a; ./a",
        "objarc cc -fobjc-arc -fmodules -fmodules-cache-path=modules main.m dog.m -o a; ./a",
    ] {
        assert_eq!(sandbox.shell(&format!("exec 2>&1; {line}")), "Dog woof", "{line}");
    }
    assert!(sandbox.output_of("explain dog.m").contains("objc_storeStrong(&_name, nil)"));
}

#[test]
fn version_completions_and_manual() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.output_of("--version"), concat!("objarc ", env!("CARGO_PKG_VERSION"), "\n"));
    assert!(sandbox.output_of("run --help").contains("--mrc <FILE>"));
    assert!(sandbox.output_of("cc --version").contains("clang version"));
    let complete = "COMP_WORDS=(objarc doc); COMP_CWORD=1; _objarc objarc doc objarc; echo $COMPREPLY";
    assert_eq!(
        sandbox.shell(&format!("objarc completions bash >script; bash -c '. ./script; {complete}'")),
        "doctor\n"
    );
    assert!(sandbox.shell("objarc man pages; cat pages/objarc.1 pages/objarc-run.1").contains("gnustep"));
}
