// flags: -fno-objc-arc
// imp_implementationWithBlock passes every kind of argument and result, and its entries are reused.
#include "root.h"
#include <sys/prctl.h>

typedef struct {
    long parts[5];
} Large;

@interface Root (Added)
- (double)sum:(int)a :(double)b :(long)c :(long)d :(long)e :(long)f :(long)g :(long)h;
- (Large)largeWith:(long)last;
@end

static void add(SEL selector, id block) {
    char *types = block_copyIMPTypeEncoding_np(block);
    CHECK(class_addMethod([Root class], selector, imp_implementationWithBlock(block), types));
    free(types);
}

static void many(void) {
    enum { COUNT = 5000 };
    static IMP imps[COUNT];
    for (long index = 0; index < COUNT; index++)
        imps[index] = imp_implementationWithBlock(^(id self) { return index; });
    for (long index = 0; index < COUNT; index++)
        CHECK(((long (*)(id, SEL))imps[index])(nil, NULL) == index);
}

int main(void) {
    Root *object = [Root new];
    add(@selector(sum::::::::), ^(id self, int a, double b, long c, long d, long e, long f, long g, long h) {
        return self == object ? a + b + c + d + e + f + g + h : 0;
    });
    add(@selector(largeWith:), ^(Root *self, long last) { return (Large){{self == object, 2, 3, 4, last}}; });
    CHECK([object sum:1:2.5:4:8:16:32:64:128] == 255.5);
    Large large = [object largeWith:9];
    CHECK(large.parts[0] == 1 && large.parts[4] == 9);
    Method method = class_getInstanceMethod([Root class], @selector(largeWith:));
    CHECK(strcmp(method_getTypeEncoding(method), "{?=[5q]}24@0:8q16") == 0);
    CHECK(imp_removeBlock(method_getImplementation(method)));
    CHECK(block_copyIMPTypeEncoding_np(^(int notSelf) {}) == NULL && block_copyIMPTypeEncoding_np(^{}) == NULL);

    Root *captured = [Root new];
    IMP imp = imp_implementationWithBlock(^(id self) { return captured; });
    [captured release];
    CHECK(((id (^)(id))imp_getBlock(imp))(nil) == captured && live_objects() == 2);
    CHECK(imp_removeBlock(imp) && live_objects() == 1);
    CHECK(!imp_removeBlock(imp) && imp_getBlock(imp) == nil);
    CHECK(imp_implementationWithBlock(^(id self) {}) == imp);
    CHECK(!imp_removeBlock((IMP)many) && imp_getBlock((IMP)many) == nil && imp_getBlock(NULL) == nil);

    many();
    // PR_SET_MDWE. From Linux 6.3 on, memory that was writable can then never become executable.
    prctl(65, 1, 0, 0, 0);
    many();
}
