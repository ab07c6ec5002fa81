// flags: -fobjc-arc -rdynamic
// A plugin's classes, categories, selectors and blocks outlive dlclose, and opening it again loads nothing twice.
#include "root.h"
#include <dlfcn.h>

extern int loads;

@interface Root (Plugin)
- (int)answer;
- (int (^)(void))block;
@end

#ifdef PLUGIN

@interface Guest : Root
@end
@implementation Guest
+ (void)load { loads++; }
- (int (^)(void))block { return ^{ return [self answer] + 1; }; }
@end

@implementation Root (Plugin)
- (int)answer { return 41; }
- (int (^)(void))block { return nil; }
@end

#else

int loads;

int main(int argc, char **argv) {
    for (int round = 0; round < 3; round++) {
        void *plugin = dlopen(argv[1], RTLD_NOW);
        CHECK(plugin != NULL);
        @autoreleasepool {
            Root *guest = [objc_getClass("Guest") new];
            int (^block)(void) = [guest block];
            CHECK(dlclose(plugin) == 0);
            CHECK(block() == 42 && [[Root new] answer] == 41);
            CHECK(strcmp(object_getClassName(guest), "Guest") == 0);
        }
        CHECK(loads == 1 && live_objects() == 0);
    }
}

#endif
