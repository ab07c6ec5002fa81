use crate::sandbox::Sandbox;

const HEADER: &str = "#import <Foundation/Foundation.h>\n#include <stdio.h>
    @interface Box : NSObject
    - (SEL)own_name:(id)unused;
    @end
    @interface NSObject (Extra)
    - (int)extra;
    @end";

#[test]
fn selectors_compare_equal_across_files_archives_and_linkers() {
    let implementation = "@implementation Box\n- (SEL)own_name:(id)unused { return _cmd; }\n@end";
    let main = r#"@protocol Conflicting
        - (double)own_name:(int)unused;
        @end
        int main(void) {
        #ifdef CONFLICT
        [(id<Conflicting>)nil own_name:1];
        #endif
        SEL wanted = @selector(own_name:);
        printf("%d%d%d", [[Box new] own_name:nil] == wanted, sel_registerName("own_name:") == wanted,
               method_getName(class_getInstanceMethod([Box class], wanted)) == wanted);
    }"#;
    let sandbox = Sandbox::with(&[("all.h", HEADER), ("box.m", implementation), ("main.m", main)]);
    sandbox.shell("objarc cc -include all.h -c box.m; ar rcs libbox.a box.o");
    for line in [
        "objarc run -include all.h main.m box.m",
        "objarc run -include all.h main.m box.m -DCONFLICT",
        "objarc run -include all.h main.m -fuse-ld=lld -L. -lbox",
        "objarc build -include all.h main.m box.o -o a; ./a",
        "objarc build -include all.h main.m box.m -static -o a 2>warnings; ./a",
        "objarc build -include all.h main.m box.m -flto -o a; ./a",
        "CLANG=clang objarc build -include all.h main.m box.m -flto -fuse-ld=lld -o a; ./a",
        "objarc cc -include all.h main.m box.m -o a; ./a",
    ] {
        assert_eq!(sandbox.shell(line), "111", "{line}");
    }
}

#[test]
fn categories_and_classes_in_archives_are_kept() {
    let sandbox = Sandbox::with(&[
        ("all.h", HEADER),
        ("extra.m", "@implementation NSObject (Extra)\n- (int)extra { return 7; }\n@end"),
        ("box.m", "@implementation Box\n- (SEL)own_name:(id)unused { return 0; }\n@end"),
        ("other-main.m", "@interface Other : NSObject @end @implementation Other @end int main(void) { return 1; }"),
        ("main.m", r#"int main(void) { printf("%d%d", [[NSObject new] extra], objc_getClass("Box") != Nil); }"#),
    ]);
    sandbox.shell("objarc cc -include all.h -c *.m; for kind in rcs rcsT; do ar $kind lib$kind.a extra.o box.o other-main.o; done");
    for (line, expected) in [
        ("objarc build main.o librcs.a librcs.a -o a; ./a", "71"),
        ("objarc build main.o -L. -lrcsT -fuse-ld=lld -o a; ./a", "71"),
        ("objarc run main.o extra.o librcs.a", "71"),
        ("objarc cc main.o librcs.a -o a; ./a", "70"),
    ] {
        assert_eq!(sandbox.shell(line), expected, "{line}");
    }
}

#[test]
fn a_link_line_may_be_very_long() {
    let sandbox = Sandbox::with(&[("a b.m", "int main(void) {}"), ("flags", &"'-Lno such folder'\n".repeat(10_000))]);
    sandbox.shell("objarc cc -c 'a b.m'; objarc cc 'a b.o' @flags -o 'a b'; './a b'");
}

#[test]
fn libdispatch_is_linked_only_when_used_and_after_the_runtime() {
    let sandbox = Sandbox::with(&[
        ("dispatch.c", "int dispatch_main(void) { return 0; }"),
        ("used.m", "int dispatch_main(void); int main(void) { return dispatch_main(); }"),
        ("unused.m", "int main(void) {}"),
    ]);
    sandbox.shell("mkdir lib; cc -shared -fPIC dispatch.c -Wl,-soname,libdispatch.so -o lib/libdispatch.so");
    let needed = |file| {
        sandbox.shell(&format!("objarc cc {file} -Llib; ./a.out; readelf -d a.out | grep -oE 'lib(objc|dispatch).so'"))
    };
    assert_eq!(needed("used.m"), "libobjc.so\nlibdispatch.so\n");
    assert_eq!(needed("unused.m"), "libobjc.so\n");
}

#[test]
fn the_libraries_export_no_symbol_of_rust_or_mimalloc() {
    let sandbox = Sandbox::new();
    sandbox.output_of("install --prefix .");
    let symbols = sandbox.shell("nm -j -D --defined-only lib/*.so; nm -j -g --defined-only lib/*.a");
    let is_private = |name: &&str| {
        ["_R", "_ZN4core", "_ZN3std", "__rust", "rust_", "mi_", "_mi_", "DW.", "__start_"]
            .iter()
            .any(|start| name.starts_with(start))
    };
    assert_eq!(symbols.lines().find(is_private), None);
    assert_eq!(symbols.lines().filter(|name| *name == "objc_msgSend").count(), 3);
    let dynamic = sandbox.shell("readelf -d lib/libobjc.so");
    assert!(
        dynamic.contains("[libobjc.so.4.6]") && dynamic.contains("NODELETE") && !dynamic.contains("c++"),
        "{dynamic}"
    );
}
