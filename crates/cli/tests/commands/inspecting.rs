//! `objarc_inspect` from gdb. tests/debugging/inspect-any-address.m calls it from code.

use crate::sandbox::{Finish, Sandbox};

const PROGRAM: &str = r#"#import <Foundation/Foundation.h>
#include <objc/runtime.h>
@interface Dog : NSObject
@end
@implementation Dog
@end
void *dog;
void ready(void) {}
int main(void) {
    id object = [Dog new];
    dog = (__bridge void *)object;
    objc_setAssociatedObject(object, &dog, @"a string that is not tagged", OBJC_ASSOCIATION_RETAIN);
    ready();
    objc_setAssociatedObject(object, &dog, nil, OBJC_ASSOCIATION_RETAIN);
}
"#;

/// What the program writes to standard error while gdb follows `script`, after stopping it in `ready`.
fn debug(build: &str, script: &str) -> String {
    let script = format!("set language c\nbreak ready\nrun 2>inspected\n{script}\n");
    let sandbox = Sandbox::with(&[("a.m", PROGRAM), ("script", &script)]);
    sandbox.output_of(&format!("{build} -g -O0 a.m -o program"));
    sandbox.command("gdb").args(["-nx", "-batch", "-x", "script", "./program"]).env_remove("DEBUGINFOD_URLS").succeed();
    std::fs::read_to_string(sandbox.path("inspected")).unwrap()
}

#[test]
fn gdb_can_call_it_in_a_program_that_does_not() {
    for build in ["build", "cc -fobjc-arc"] {
        let text = debug(build, "call (void)objarc_inspect(dog)\ncall (void)objarc_inspect((void *)16)");
        for wanted in
            ["is an instance of Dog", "packed, has associations", " owns 0x", "0x10 is not an object", "not mapped"]
        {
            assert!(text.contains(wanted), "no {wanted:?} after {build}:\n{text}");
        }
    }
}

#[test]
fn it_returns_when_gdb_has_stopped_inside_the_side_table_s_lock() {
    // The lock is taken within the first few dozen instructions, and held for longer than one stride.
    let stride = "stepi 10\ncall (void)objarc_inspect(dog)\n";
    let text = debug("build", &format!("break *objc_setAssociatedObject\ncontinue\n{}", stride.repeat(15)));
    assert_eq!(text.matches("is an instance of Dog").count(), 15, "{text}");
    assert!(text.contains("locked, so it cannot be read"), "{text}");
}
