use crate::sandbox::Sandbox;

#[test]
fn an_executable_needs_only_the_system() {
    let main = "#import <Foundation/Foundation.h>\n#include <stdio.h>
        int main(void) { @try { @throw [NSObject new]; } @catch (id thrown) { puts(object_getClassName(thrown)); } }";
    let sandbox = Sandbox::with(&[("a.m", main), ("a.mm", main)]);
    for (source, cxx) in [("a.m", ""), ("a.mm", "|libstdc..")] {
        assert_eq!(
            sandbox.shell(&format!("XDG_DATA_HOME=$PWD/data objarc build {source} -o a; rm -r data cache; ./a")),
            "NSObject\n"
        );
        let others = format!(
            "readelf -d a | grep -E 'NEEDED|PATH' | grep -vE '\\[(libc|libm|libgcc_s|ld-linux.*{cxx}).so' || true"
        );
        assert_eq!(sandbox.shell(&others), "");
    }
}

#[test]
fn a_plugin_shares_the_runtime_and_classes_of_its_host() {
    let header = "#import <Foundation/Foundation.h>\n#include <dlfcn.h>\n#include <stdio.h>
        @interface Host : NSObject @end";
    let host = r#"@implementation Host @end
        int main(void) {
            if (!dlopen("./plugin.so", RTLD_NOW)) return puts(dlerror());
            id guest = [objc_getClass("Guest") new];
            printf("%d%d", [guest isKindOfClass:[Host class]], [guest root] == [NSObject class]);
        }"#;
    let guest = "@interface Guest : Host @end\n@implementation Guest\n- (Class)root { return [NSObject class]; }\n@end";
    let header = format!("{header}\n@protocol Rooted\n- (Class)root;\n@end");
    let sandbox = Sandbox::with(&[("all.h", &header), ("host.m", host), ("guest.m", guest)]);
    sandbox.output_of("build -include all.h host.m -o host");
    for verb in ["cc", "build"] {
        sandbox.output_of(&format!("{verb} -include all.h -shared -fPIC guest.m -o plugin.so"));
        assert_eq!(sandbox.shell("./host 2>&1"), "11", "{verb}");
        assert_eq!(sandbox.output_of("run -include all.h host.m"), "11", "{verb}");
    }
}

#[test]
fn a_shared_library_uses_the_linked_in_foundation_from_its_first_moment() {
    let library = "#import <Foundation/Foundation.h>
        id early;
        @interface Early : NSObject @end
        @implementation Early
        + (void)load { early = [self new]; }
        @end";
    let main = "#import <Foundation/Foundation.h>
        extern id early;
        int main(void) { return ![early isKindOfClass:[NSObject class]]; }";
    let sandbox = Sandbox::with(&[("early.m", library), ("main.m", main)]);
    assert_eq!(
        sandbox.shell("objarc cc -shared -fPIC early.m -o early.so; objarc build main.m ./early.so -o a; ./a 2>&1"),
        ""
    );
}
