// flags: -fno-objc-arc -rdynamic
// A library's classes and categories arrive whole while other threads send, and the load hook hears of each.
#include "root.h"
#include <dlfcn.h>
#include <objc/hooks.h>

@interface Counter : Root
- (int)value;
@end

#ifdef PLUGIN
#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
@implementation Counter (Later)
- (int)value { return 2; }
@end
@interface Later : Counter
@end
@implementation Later
- (int)value { return [super value] + 1; }
@end
#else
@implementation Counter
- (int)value { return 1; }
@end

static int classes, categories;
static _Atomic int is_loaded;

static void note(Class cls, struct objc_category *category) { ++*(category ? &categories : &classes); }

int main(int count, char **arguments) {
    _objc_load_callback = note;
    Counter *counter = [Counter new];
    run_threads(3, ^(int index) {
        if (index == 0) {
            CHECK(dlopen(arguments[1], RTLD_NOW));
            is_loaded = 1;
        }
        for (int seen = 1, was_loaded = 0; !was_loaded;) {
            was_loaded = is_loaded;
            int value = [counter value];
            CHECK(value >= seen && (!was_loaded || value == 2));
            seen = value;
            Counter *later = [objc_lookUpClass("Later") new];
            CHECK(was_loaded ? [later value] == 3 : !later || [later value] >= 2);
            [later release];
        }
    });
    CHECK(classes == 1 && categories == 1);
}
#endif
