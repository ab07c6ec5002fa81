use crate::leaks::{KNOT, knot_with, titles};
use crate::sandbox::{Finish, Sandbox};
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

const CYCLE: [&str; 1] = ["Knot._other → Knot"];

#[test]
fn a_crash_keeps_its_status_and_reports_what_had_leaked() {
    let sandbox = knot_with("int main(void) { tie(); *(volatile int *)8 = 1; }");
    let (done, report) = sandbox.leaks("a.m");
    assert_eq!((done.status.code(), titles(&report), &report["complete"]), (Some(139), CYCLE.into(), &false.into()));
    assert!(done.stderr.contains("ended by signal 11 (Segmentation fault) in main at a.m:10"), "{}", done.stderr);
}

#[test]
fn an_interrupted_program_reports_what_had_leaked() {
    let sandbox = knot_with(
        r#"int main(void) { tie(); puts("ready"); fflush(stdout); for (;;) [Knot new].other = [Knot new]; }"#,
    );
    let mut leaks =
        sandbox.objarc(&["leaks", "-w", "a.m"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(leaks.stdout.as_mut().unwrap()).lines().next();
    sandbox.shell(&format!("kill -TERM {}", leaks.id()));
    let done = leaks.wait_with_output().unwrap();
    let text = String::from_utf8_lossy(&done.stderr);
    assert!(done.status.code() == Some(143) && text.contains(CYCLE[0]), "{text}");
}

#[test]
fn a_program_that_cannot_be_checked_is_never_clean() {
    for (ending, reason) in [
        ("_exit(0)", "left by _exit or exec"),
        (r#"execlp("true", "true", NULL)"#, "left by _exit or exec"),
        ("raise(SIGKILL)", "ended by signal 9 (Killed) before it could be checked"),
    ] {
        let (done, report) = knot_with(&format!("int main(void) {{ {ending}; }}")).leaks("a.m");
        assert!(
            !done.status.success() && report["complete"] == false && done.stderr.contains(reason),
            "{}",
            done.stderr
        );
        assert!(!done.stderr.contains("clean"));
    }
    let (done, _) = Sandbox::new().leaks("-- true");
    assert!(!done.status.success() && done.stderr.contains("did not use objarc's runtime"), "{}", done.stderr);
}

#[test]
fn a_failing_program_fails_the_check() {
    let (done, report) = knot_with("int main(void) { return 7; }").leaks("a.m");
    assert_eq!((done.status.code(), titles(&report).len()), (Some(7), 0));
}

#[test]
fn the_check_causes_no_side_effect() {
    let source = r#"#import <Foundation/Foundation.h>
        #include <pthread.h>
        #include <signal.h>
        #include <unistd.h>
        static void say(const char *text) { write(1, text, strlen(text)); }
        struct Loud { ~Loud() { say("destructor "); } };
        @interface Noisy : NSObject { @public id other; Loud loud; } @end
        @implementation Noisy
        - (void)dealloc { say("dealloc "); }
        - (NSString *)description { say("description "); return @""; }
        - (NSUInteger)hash { say("hash "); return 0; }
        @end
        int main() {
            pthread_atfork([] { say("fork "); }, nullptr, [] { say("child "); });
            signal(SIGCHLD, [](int) { say("SIGCHLD "); });
            atexit([] { say("atexit "); });
            printf("buffered ");
            Noisy *noisy = [Noisy new];
            noisy->other = noisy;
        }"#;
    let (done, report) = Sandbox::with(&[("a.mm", source)]).leaks("a.mm");
    assert_eq!((&*done.stdout, titles(&report).len()), ("atexit buffered ", 1));
}

#[test]
fn a_program_that_closes_its_files_is_still_checked() {
    let (_, report) = knot_with("int main(void) { tie(); for (int i = 0; i < 1024; i++) close(i); }").leaks("a.m");
    assert_eq!(titles(&report), CYCLE);
}

#[test]
fn a_stripped_program_still_gets_its_classes_and_ivars_named() {
    let sandbox = knot_with("int main(void) { Knot *knot = [Knot new]; knot.other = ^{ return knot; }; }");
    sandbox.output_of("cc -fobjc-arc -w a.m -o plain");
    sandbox.output_of("cc -fobjc-arc -w -s a.m -o stripped");
    let (done, report) = sandbox.leaks("-- ./plain");
    assert_eq!(titles(&report), ["Knot._other → block in main captures → Knot"]);
    assert!(done.stderr.contains("compile with -g"), "{}", done.stderr);
    assert_eq!(titles(&sandbox.leaks("-- ./stripped").1), ["Knot._other → block captures → Knot"]);
}

#[test]
fn sources_are_quoted_as_they_were_saved() {
    let mut source = format!("\u{feff}{KNOT}int main(void) {{ tie(); }}\n").replace('\n', "\r\n").into_bytes();
    let at = source.windows(8).position(|text| text == b"void tie").unwrap();
    source.splice(at..at, *b"\t/* \xd6\xd0 \x1b[2J */ ");
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("mon été.m"), source).unwrap();
    let (done, _) = sandbox.leaks("'mon été.m'");
    let lines: Vec<_> = done.stderr.lines().skip_while(|line| !line.contains("void tie")).collect();
    let column = |line: &str, text| line[..line.find(text).unwrap()].chars().count();
    assert_eq!(column(lines[0], "[Knot new]"), column(lines[1], "----------"), "{}", done.stderr);
    assert!(done.stderr.contains("mon été.m:5") && !done.stderr.contains(['\x1b', '\r']), "{}", done.stderr);
}

#[test]
fn a_report_never_replaces_a_source() {
    let sandbox = knot_with("int main(void) {}");
    let done = sandbox.objarc(&["leaks", "--json", "a.m", "a.m"]).finish();
    assert!(
        done.stderr.contains("is also an input") && fs::read_to_string(sandbox.path("a.m")).unwrap().contains(KNOT)
    );
}

#[test]
fn a_process_that_is_not_recording_is_left_alone() {
    let done = Sandbox::new().objarc(&["leaks", "--pid", &std::process::id().to_string()]).finish();
    assert!(!done.status.success() && done.stderr.contains("OBJARC_RECORD=YES"), "{}", done.stderr);
}

/// Set-gid and set-uid programs are alike to the kernel. It takes root, or a second group, to make one.
#[test]
fn a_privileged_program_ignores_the_variables() {
    let sandbox = knot_with(
        r#"#include <sys/auxv.h>
        int main(void) { __autoreleasing id stray = [Knot new]; printf("%lu", getauxval(AT_SECURE)); }"#,
    );
    sandbox.output_of("build -O0 a.m -o program");
    let run = || sandbox.command(sandbox.path("program")).env("OBJC_DEBUG_MISSING_POOLS", "YES").succeed();
    assert!(run().stderr.contains("MISSING POOLS"));
    sandbox.shell(
        "for group in $(id -G) 1; do [ $group = $(id -g) ] || ! chgrp $group program || break; done; chmod g+s program",
    );
    let done = run();
    assert_eq!(done.stderr.is_empty(), done.stdout == "1", "{done:?}");
}
