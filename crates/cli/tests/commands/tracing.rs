use crate::sandbox::{Finish, Sandbox, repository};
use std::fs;

fn example() -> Sandbox {
    Sandbox::with(&[("timeline.m", &fs::read_to_string(repository().join("examples/timeline.m")).unwrap())])
}

#[test]
fn the_manual_shows_the_real_timeline() {
    let timeline = example().shell("objarc run --trace timeline.m 2>&1");
    let manual = fs::read_to_string(repository().join("docs/leaks.md")).unwrap();
    assert!(manual.contains(&format!("$ objarc run --trace timeline.m\n{timeline}```")), "{timeline}");
}

#[test]
fn a_class_limits_the_timeline() {
    let sandbox = example();
    let timeline = sandbox.objarc(&["run", "--trace=Collar", "timeline.m"]).succeed().stderr;
    assert!(timeline.contains("Collar#1") && !timeline.contains("Dog#"), "{timeline}");
    let misspelt = sandbox.objarc(&["run", "--trace=Colar", "timeline.m"]).succeed().stderr;
    assert!(misspelt.contains("no instance of a class named Colar"), "{misspelt}");
}

#[test]
fn a_traced_program_keeps_its_arguments_errno_and_status() {
    let source = r#"#import <Foundation/Foundation.h>
        #include <errno.h>
        int main(int count, char **words) { errno = atoi(words[1]); (void)[NSObject new]; return errno; }"#;
    let done = Sandbox::with(&[("a.m", source)]).objarc(&["run", "--trace", "a.m", "--", "42"]).finish();
    assert_eq!((done.status.code(), done.stderr.contains("NSObject#1")), (Some(42), true));
}
