// flags: -fno-objc-arc -O0 -rdynamic -Wno-objc-protocol-method-implementation
// A program of 5,000 classes: ns a class to load and first message it, and ns a change once all are in use.
#include "bench.h"
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

@interface Model : Base
- (long)shared;
@end

#ifdef PLUGIN

@implementation Model (Plugin)
- (long)shared { return 2; }
- (long)added { return 3; }
@end

#else

@implementation Model
- (long)shared { return 1; }
@end

#define ONE(n)                                           \
    @interface Model##n : Model { long field##n; } @end  \
    @implementation Model##n                             \
    - (long)own##n { return field##n; }                  \
    - (void)setOwn##n:(long)value { field##n = value; }  \
    - (long)first { return 1; }                          \
    - (long)second { return 2; }                         \
    @end
#define TEN(n) ONE(n##0) ONE(n##1) ONE(n##2) ONE(n##3) ONE(n##4) ONE(n##5) ONE(n##6) ONE(n##7) ONE(n##8) ONE(n##9)
#define HUNDRED(n) TEN(n##0) TEN(n##1) TEN(n##2) TEN(n##3) TEN(n##4) TEN(n##5) TEN(n##6) TEN(n##7) TEN(n##8) TEN(n##9)
#define FIVE_HUNDRED(n) HUNDRED(n##0) HUNDRED(n##1) HUNDRED(n##2) HUNDRED(n##3) HUNDRED(n##4)
FIVE_HUNDRED(0) FIVE_HUNDRED(1) FIVE_HUNDRED(2) FIVE_HUNDRED(3) FIVE_HUNDRED(4)
FIVE_HUNDRED(5) FIVE_HUNDRED(6) FIVE_HUNDRED(7) FIVE_HUNDRED(8) FIVE_HUNDRED(9)

enum { CLASSES = 5000, SWIZZLES = 10000, ADDITIONS = 20 };

static double mark;

// A constructor with a priority runs before the one that loads the classes.
__attribute__((constructor(101))) static void start(void) { mark = now_ns(); }

static void report(const char *name, long count) {
    printf("%s %.2f\n", name, (now_ns() - mark) / count);
    fflush(stdout);
    mark = now_ns();
}

static long answer(id self, SEL _cmd) { return 4; }

int main(void) {
    report("load", CLASSES);
    static Class classes[CLASSES];
    static Model *models[CLASSES];

    for (int i = 0; i < CLASSES; i++) {
        char name[32];
        snprintf(name, sizeof name, "Model%d%03d", i / 500, i % 500);
        if (!(classes[i] = objc_getClass(name))) abort();
    }

    start();
    for (int i = 0; i < CLASSES; i++) KEEP([models[i] = [classes[i] new] shared]);
    report("first-sends", CLASSES);

    Method method = class_getInstanceMethod([Model class], @selector(shared));
    for (int i = 0; i < SWIZZLES; i++) {
        method_setImplementation(method, (IMP)answer);
        KEEP([models[i % CLASSES] shared]);
    }
    report("swizzle-and-send", SWIZZLES);

    for (int i = 0; i < ADDITIONS; i++) {
        char name[32];
        snprintf(name, sizeof name, "added%d", i);
        class_addMethod([Model class], sel_registerName(name), (IMP)answer, "q@:");
    }
    report("add-method-to-superclass", ADDITIONS);

    if (!dlopen(getenv("PLUGIN"), RTLD_NOW)) abort();
    for (int i = 0; i < CLASSES; i++) KEEP([models[i] shared]);
    report("add-category-and-send-to-all", 1);
}

#endif
