use crate::sandbox::{Finish, Sandbox};
use std::process::Command;

const EMPTY: (&str, &str) = ("a.m", "int main(void) {}");

#[track_caller]
fn refused(command: &mut Command, parts: &[&str]) {
    let done = command.finish();
    assert_eq!((done.status.code(), done.stderr.lines().count()), (Some(1), 1), "{done:?}");
    assert!(parts.iter().all(|part| done.stderr.contains(part)), "{done:?}");
}

#[test]
fn files_that_cannot_be_read() {
    let sandbox = Sandbox::with(&[EMPTY, ("folder/a.m", "")]);
    refused(&mut sandbox.objarc(&["run", "b.m"]), &["b.m", "No such file", "check the path"]);
    refused(&mut sandbox.objarc(&["build", "b.o", "-o", "b"]), &["b.o", "No such file"]);
    refused(&mut sandbox.objarc(&["run", "a.m", "--mrc", "b.m"]), &["b.m", "No such file"]);
    refused(&mut sandbox.objarc(&["run", "folder"]), &["folder", "is a folder"]);
    refused(&mut sandbox.objarc(&["run", "a.m", "argument"]), &["argument", "after `--`"]);
    refused(&mut sandbox.objarc(&["run", "-O2"]), &["no file"]);
}

#[test]
fn a_program_in_place_of_its_sources() {
    let sandbox = Sandbox::with(&[EMPTY]);
    sandbox.shell(
        "objarc cc a.m -o movable; objarc cc -no-pie a.m -o 'no pie'; objarc cc -shared -fPIC -xc /dev/null -o a.so",
    );
    refused(&mut sandbox.objarc(&["leaks", "./movable"]), &["already a program", "`objarc leaks -- ./movable`"]);
    refused(&mut sandbox.objarc(&["run", "no pie"]), &["no pie is already a program", "`objarc leaks -- './no pie'`"]);
    sandbox.objarc(&["run", "a.m", "./a.so"]).succeed();
}

#[test]
fn flags_that_make_no_sense() {
    let sandbox = Sandbox::with(&[EMPTY, ("b.mrc.m", ""), ("loop", "@loop")]);
    refused(&mut sandbox.objarc(&["run", "a.m", "-I"]), &["-I needs a value"]);
    refused(&mut sandbox.objarc(&["run", "a.m", "-o", "a"]), &["objarc build"]);
    refused(&mut sandbox.objarc(&["run", "-c", "a.m"]), &["-c", "objarc cc"]);
    refused(&mut sandbox.objarc(&["build", "-S", "a.m", "-o", "a"]), &["-S", "objarc cc"]);
    refused(&mut sandbox.objarc(&["run", "@loop"]), &["includes itself"]);
    refused(&mut sandbox.objarc(&["build", "a.m"]), &["-o OUT"]);
    refused(&mut sandbox.objarc(&["cc", "-fobjc-arc", "a.m", "b.mrc.m"]), &[".mrc.m", "-c"]);
    refused(&mut sandbox.objarc(&["run", "--gnustep", "nowhere", "a.m"]), &["nowhere", "no GNUstep Base"]);
}

#[test]
fn a_source_is_not_overwritten() {
    let sandbox = Sandbox::with(&[EMPTY]);
    refused(&mut sandbox.objarc(&["build", "a.m", "-o", "./a.m"]), &["also an input"]);
    sandbox.shell("ln a.m link");
    for verb in ["explain", "leaks"] {
        refused(&mut sandbox.objarc(&[verb, "--json", "link", "a.m"]), &["also an input"]);
    }
    assert_eq!(sandbox.shell("cat a.m"), EMPTY.1);
}

#[test]
fn a_missing_old_or_false_clang() {
    let sandbox = Sandbox::with(&[EMPTY]);
    let old = sandbox.script("old", "echo 'Ubuntu clang version 6.0.0-1ubuntu2'");
    for line in [&["run", "a.m"][..], &["cc", "a.m"], &["doctor"]] {
        let objarc = || sandbox.objarc(line);
        refused(objarc().env_remove("CLANG").env("PATH", sandbox.path("none")), &["no clang", "apt install clang"]);
        refused(objarc().env("CLANG", "clang-none"), &["clang-none", "missing", "apt install clang"]);
        refused(objarc().env("CLANG", &old), &["clang 6", "too old", "14 or newer"]);
        refused(objarc().env("CLANG", "true"), &["not a working clang"]);
    }
}

#[test]
fn the_newest_clang_on_the_path_is_used() {
    let sandbox = Sandbox::new();
    let chosen =
        || sandbox.objarc(&["cc", "--version"]).env_remove("CLANG").env("PATH", sandbox.path("")).succeed().stdout;
    for (name, version) in [("clang-9", 9), ("clang-100", 100), ("clang", 15), ("clang-format", 200)] {
        sandbox.script(name, &format!("echo clang version {version}.0.0"));
    }
    sandbox.script("clang-101", "exit 1");
    assert_eq!(chosen(), "clang version 100.0.0\n");
    sandbox.script("clang", "echo clang version 102.0.0");
    assert_eq!(chosen(), "clang version 102.0.0\n");
}

#[test]
fn folders_that_cannot_be_written() {
    let sandbox = Sandbox::with(&[EMPTY]);
    // Below a file, since permissions do not stop root.
    let blocked = sandbox.path("a.m/below");
    refused(sandbox.objarc(&["install", "--prefix"]).arg(&blocked), &["a.m/below", "cannot write", "--prefix"]);
    for variable in ["XDG_CACHE_HOME", "XDG_DATA_HOME"] {
        refused(sandbox.objarc(&["run", "a.m"]).env(variable, &blocked), &["a.m/below", variable]);
    }
}

#[test]
fn errors_of_clang_and_the_linker_pass_through() {
    let sandbox =
        Sandbox::with(&[("a.m", "int main(void) { return oops; }"), ("b.m", "int f(void); int main(void) { f(); }")]);
    for (line, error) in [
        (&["run", "a.m"][..], "a.m:1:25: error: use of undeclared identifier 'oops'"),
        (&["run", "b.m", "a.m"], "a.m:1:25: error: use of undeclared identifier 'oops'"),
        (&["run", "b.m"], "undefined reference to `f'"),
    ] {
        let done = sandbox.objarc(line).env("LC_ALL", "C").finish();
        assert!(
            done.status.code() == Some(1) && done.stderr.contains(error) && !done.stderr.contains("objarc:"),
            "{done:?}"
        );
    }
}

#[test]
fn what_foundation_lacks_is_pointed_to_gnustep() {
    for (code, name) in [
        ("NSURLSession *session;", "NSURLSession"),
        ("id f(void) { return [NSXMLParser new]; }", "NSXMLParser"),
        ("@interface Mine : NSURLProtocol @end", "NSURLProtocol"),
        ("#import <Foundation/NSCalendar.h>", "Foundation/NSCalendar.h"),
        ("void f(NSObject *object) { [object classForCoder]; }", "NSObject's classForCoder"),
    ] {
        let sandbox = Sandbox::with(&[("a.m", &format!("#import <Foundation/Foundation.h>\n{code}\n"))]);
        for verb in ["run", "cc"] {
            let done = sandbox.objarc(&[verb, "-fobjc-arc", "-fcolor-diagnostics", "a.m"]).finish();
            let advice = done.stderr.lines().last().unwrap();
            assert!(done.status.code() == Some(1) && done.stderr.contains("\x1b[0;1;31m"), "{done:?}");
            assert!(advice.contains(name) && advice.contains("--gnustep PREFIX"), "{done:?}");
        }
    }
}

#[test]
fn advice_after_an_import_names_only_what_is_missing() {
    let sandbox = Sandbox::with(&[("a.m", "@import Foundation;\nNSString *name;\nNSURLSession *session;")]);
    let errors = sandbox.objarc(&["run", "a.m"]).finish().stderr;
    assert!(errors.contains("lacks NSURLSession. ") && !errors.contains("modules are disabled"), "{errors}");
}

#[test]
fn what_gcd_lacks_is_pointed_to_libdispatch() {
    // No libdispatch has this either, so the test holds on a machine that has one.
    let sandbox = Sandbox::with(&[("a.m", "#import <Foundation/Foundation.h>\ndispatch_workgroup_t group;")]);
    let errors = sandbox.objarc(&["run", "a.m"]).finish().stderr;
    assert!(errors.contains("lacks dispatch_workgroup_t. ") && errors.contains("install libdispatch"), "{errors}");
}

#[test]
fn doctor_names_what_is_broken() {
    let sandbox = Sandbox::new();
    assert!(sandbox.output_of("doctor").contains("ok       ARC, blocks and exceptions"));
    let headless = sandbox.script("headless", "exec clang -nostdinc \"$@\"");
    let done = sandbox.objarc(&["doctor"]).env("CLANG", headless).finish();
    assert!(
        done.status.code() == Some(1) && done.stdout.contains("FAILED") && done.stdout.contains("libc6-dev"),
        "{done:?}"
    );
}
