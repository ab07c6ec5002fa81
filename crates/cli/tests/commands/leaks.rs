use crate::sandbox::{Finish, Outcome, Sandbox, repository};
use serde_json::Value;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

/// A class, and a function that leaks a cycle of it.
pub const KNOT: &str = r#"#import <Foundation/Foundation.h>
#include <signal.h>
#include <unistd.h>
@interface Knot : NSObject
@property(nonatomic) id other;
@end
@implementation Knot
@end
void tie(void) { Knot *knot = [Knot new]; knot.other = knot; }
"#;

pub fn knot_with(rest: &str) -> Sandbox {
    Sandbox::with(&[("a.m", &format!("{KNOT}{rest}\n"))])
}

impl Sandbox {
    pub fn leaks(&self, line: &str) -> (Outcome, Value) {
        let done = self.objarc(&["leaks", "--json", "report.json"]).args(shlex::split(line).unwrap()).finish();
        let report = fs::read(self.path("report.json")).unwrap_or_else(|_| panic!("no report: {}", done.stderr));
        (done, serde_json::from_slice(&report).unwrap())
    }
}

pub fn titles(report: &Value) -> Vec<&str> {
    report["findings"].as_array().unwrap().iter().map(|finding| finding["title"].as_str().unwrap()).collect()
}

fn sample(name: &str) -> String {
    fs::read_to_string(repository().join("tests/diagnostics").join(name)).unwrap()
}

#[test]
fn the_manual_shows_the_real_report() {
    let sandbox = Sandbox::with(&[("player.m", &fs::read_to_string(repository().join("examples/player.m")).unwrap())]);
    let (done, _) = sandbox.leaks("player.m");
    assert_eq!(done.status.code(), Some(1));
    let manual = fs::read_to_string(repository().join("docs/leaks.md")).unwrap();
    assert!(manual.contains(&format!("$ objarc leaks player.m\n{}{}```", done.stdout, done.stderr)), "{}", done.stderr);
}

#[test]
fn compressed_and_split_debug_information_give_the_same_report() {
    let sandbox = Sandbox::with(&[("player.m", &fs::read_to_string(repository().join("examples/player.m")).unwrap())]);
    let plain = sandbox.leaks("player.m").0.stderr;
    assert!(plain.contains("@property") && plain.contains("captures self"), "{plain}");
    for flags in ["-gz", "-gsplit-dwarf", "-gsplit-dwarf -gdwarf-4 -gz"] {
        assert_eq!(sandbox.leaks(&format!("{flags} player.m")).0.stderr, plain, "{flags}");
        sandbox.shell(&format!("objarc cc -fobjc-arc -g {flags} -c player.m; objarc cc {flags} player.o -o player"));
        assert_eq!(sandbox.leaks("-- ./player").0.stderr, plain, "{flags}");
    }
    sandbox.shell("dwp player.dwo -o player.dwp; rm player.dwo");
    assert_eq!(sandbox.leaks("-- ./player").0.stderr, plain);
}

#[test]
fn objarc_s_own_variables_and_functions_are_not_named() {
    let sandbox = knot_with(
        "int main(void) { @autoreleasepool {
            [NSNotificationCenter defaultCenter];
            [@[@1, @2] sortedArrayUsingComparator:^(id one, id other) { tie(); return NSOrderedSame; }]; } }",
    );
    sandbox.output_of("build -g -O0 a.m -o linked");
    for program in ["a.m", "-- ./linked"] {
        let (done, report) = sandbox.leaks(&format!("--why NSNotificationCenter {program}"));
        assert!(done.stderr.contains("\n  a global variable → NSNotificationCenter\n"), "{}", done.stderr);
        let frames = report["findings"][0]["links"][0]["made"].as_array().unwrap();
        let functions: Vec<_> = frames.iter().map(|frame| &frame["function"]).take(3).collect();
        assert_eq!(functions, ["tie", "block in main", "main"], "{program}");
    }
}

#[test]
fn each_sample_has_one_finding_and_none_once_it_is_fixed() {
    let weak_self =
        ("  self.onFinish = ^{\n    [self", "  __weak Player *weakSelf = self;\n  self.onFinish = ^{\n    [weakSelf");
    for (name, (bug, fix)) in [
        ("array-cycle.m", ("strong) Menu", "weak) Menu")),
        ("associated-object-cycle.m", ("strong) Button", "weak) Button")),
        ("block-captures-receiver.m", weak_self),
        ("block-variable-cycle.m", ("  };\n", "  };\n  pending.completion();\n")),
        ("cxx-vector-cycle.mm", ("strong) Scene", "weak) Scene")),
        ("dangling-unretained.m", ("unsafe_unretained", "weak")),
        ("missing-release.m", ("[[Engine alloc] init]", "[[[Engine alloc] init] autorelease]")),
        ("notification-block-observer.m", ("[self refresh];", "")),
        ("one-object-cycle.m", ("strong) Folder", "weak) Folder")),
        ("over-release.m", ("[ticket release];", "(void)ticket;")),
        ("repeating-timer.m", ("(NSTimer *)timer {", "(NSTimer *)timer { [timer invalidate];")),
        ("strong-delegate.m", ("strong) id", "weak) id")),
    ] {
        let text = sample(name);
        let line = format!("{} {name}", text.lines().next().unwrap().trim_start_matches("// flags: "));
        let sandbox = Sandbox::with(&[(name, &text)]);
        assert_eq!(titles(&sandbox.leaks(&line).1).len(), 1, "{name}");
        sandbox.write(name, &text.replace(bug, fix));
        let (done, report) = sandbox.leaks(&line);
        assert!(done.status.success() && titles(&report).is_empty(), "{name}: {}", done.stderr);
    }
}

#[test]
fn identical_cycles_are_one_finding_that_counts_what_they_keep() {
    let sandbox = knot_with(
        "int main(void) { for (int i = 0; i < 5; i++) @autoreleasepool {
            Knot *knot = [Knot new]; knot.other = @[knot, [Knot new], [NSObject new]]; } }",
    );
    let (_, report) = sandbox.leaks("a.m");
    assert_eq!(titles(&report), ["Knot._other → NSArray element → Knot"]);
    assert_eq!((&report["findings"][0]["cases"], &report["findings"][0]["objects"]), (&5.into(), &20.into()));
}

#[test]
fn a_pointer_that_does_not_own_makes_no_cycle() {
    let (_, report) = Sandbox::with(&[("a.m", &sample("back-pointers-are-no-cycle.m"))]).leaks("-fno-objc-arc a.m");
    let kinds: Vec<_> = report["findings"].as_array().unwrap().iter().map(|finding| &finding["kind"]).collect();
    assert_eq!(kinds, ["leak"; 3]);
}

#[test]
fn an_over_release_names_the_autorelease() {
    let (done, report) = Sandbox::with(&[("a.m", &sample("over-release.m"))]).leaks("-fno-objc-arc a.m");
    let events = report["findings"][0]["events"].as_array().unwrap();
    let functions: Vec<_> = events.iter().map(|event| event["stack"][0]["function"].as_str().unwrap()).collect();
    assert_eq!(functions, ["+[Ticket ticket]", "+[Ticket ticket]", "run", "main"]);
    assert!(events[1]["event"].as_str().unwrap().starts_with("autoreleased") && done.status.code() == Some(1));
}

#[test]
fn a_history_leaves_only_what_is_unbalanced() {
    let sandbox = knot_with(
        "static void borrow(id object) { for (int i = 0; i < 9; i++) (void)(__bridge_transfer id)(__bridge_retained void *)object; }
        static void steal(id object) { (void)(__bridge_retained void *)object; }
        int main(void) { Knot *owner = [Knot new]; id lost = [NSObject new]; owner.other = lost; borrow(lost); steal(lost); }",
    );
    let (done, report) = sandbox.leaks("--history=NSObject a.m");
    let steps = report["findings"][0]["history"].as_array().unwrap();
    let steps: Vec<_> =
        steps.iter().map(|step| format!("{} {}", step["operation"], step["stack"][0]["function"])).collect();
    assert_eq!(steps, [r#""retain" "steal""#], "{}", done.stderr);
}

#[test]
fn accepted_findings_survive_edits_and_new_ones_still_fail() {
    let text = sample("block-captures-receiver.m");
    let sandbox = Sandbox::with(&[("a.m", &text)]);
    assert!(sandbox.leaks("--write-accepted known a.m").0.status.success());
    let known = fs::read_to_string(sandbox.path("known")).unwrap();
    sandbox.write("known", &format!("\u{feff}# Ours.\r\n{}", known.replace('\n', "\r\n")));
    sandbox.write("a.m", &format!("\n\n{text}"));
    let (done, report) = sandbox.leaks("--accept known a.m");
    assert!(done.status.success() && report["accepted"] == 1, "{}", done.stderr);

    sandbox.write("a.m", &text.replace("  run();", "  run(); (void)(__bridge_retained void *)[NSObject new];"));
    let (done, report) = sandbox.leaks("--accept known a.m");
    assert_eq!((done.status.code(), titles(&report).len()), (Some(1), 1));
    sandbox.write("known", "objarc accepted findings, version 9\n");
    assert!(
        sandbox.objarc(&["leaks", "--accept", "known", "a.m"]).finish().stderr.contains("its first line should be")
    );
}

#[test]
fn built_programs_are_checked_even_behind_a_script() {
    let sandbox = knot_with("int main(int count, char **words) { for (int i = 1; i < count; i++) tie(); }");
    sandbox.output_of("build -g a.m -o linked");
    sandbox.output_of("cc -fobjc-arc a.m -o shared");
    let (_, report) = sandbox.leaks("-- sh -c './linked 1 2 && ./shared 3'");
    assert_eq!((titles(&report), &report["findings"][0]["cases"]), (vec!["Knot._other → Knot"], &3.into()));
    assert_eq!(report["findings"][0]["links"][0]["made"][0]["function"], "tie");
    assert!(sandbox.leaks("-- ./linked").0.status.success());
}

#[test]
fn a_running_program_shows_what_grew_and_why() {
    let sandbox = knot_with(
        r#"NSMutableArray *cache;
        static void remember(void) { Knot *knot = [Knot new]; knot.other = [NSObject new]; [cache addObject:knot]; }
        int main(void) {
            cache = [NSMutableArray new];
            do { remember(); remember(); puts("ready"); fflush(stdout); } while (getchar() != EOF);
        }"#,
    );
    sandbox.output_of("cc -fobjc-arc -g a.m -o server");
    let mut server = Command::new(sandbox.path("server"));
    let mut server = server.env("OBJARC_RECORD", "YES").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(server.stdout.take().unwrap()).lines();
    let leaks = format!("leaks --pid {}", server.id());
    lines.next();
    let classes = sandbox.output_of(&format!("{leaks} --classes --save before"));
    assert!(classes.lines().any(|line| line.trim().starts_with("2 ") && line.ends_with(" Knot")), "{classes}");

    server.stdin.as_ref().unwrap().write_all(b"...").unwrap();
    lines.nth(2);
    let answer = sandbox.output_of(&format!("{leaks} --since before --why NSObject"));
    assert!(answer.contains("+6 made in remember at a.m:11"), "{answer}");
    assert!(answer.contains("global cache → NSMutableArray element → Knot._other → NSObject"), "{answer}");
    drop(server.stdin.take());
    assert!(server.wait().unwrap().success());
}

#[test]
fn the_language_programs_are_clean() {
    let sandbox = Sandbox::new();
    let sources = repository().join("tests/language").read_dir().unwrap().map(|entry| entry.unwrap().path());
    for source in sources.filter(|source| !source.to_string_lossy().ends_with(".mrc.m")) {
        let text = fs::read_to_string(&source).unwrap();
        let flags = shlex::split(text.lines().next().unwrap().trim_start_matches("// flags:")).unwrap();
        let companion = Some(source.with_extension("mrc.m")).filter(|companion| companion.exists());
        let mut leaks = sandbox.objarc(&["leaks", "-I"]);
        leaks.arg(repository().join("tests/support")).args(flags).args(companion).arg(&source).succeed();
    }
}
