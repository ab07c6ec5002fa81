// flags: -fno-objc-arc
// An arena may be reset without destroying its objects. The next one at the same address still zeroes its references.
#include "root.h"

__attribute__((objc_root_class))
@interface Packed {
    Class isa;
}
@end
@implementation Packed
+ (void)_objarcPackedIsa {}
@end

static void reuse(Class class, long arena[static 4]) {
    id earlier = nil, later = nil;
    objc_storeWeak(&earlier, objc_constructInstance(class, arena));
    objc_destroyWeak(&earlier);
    memset(arena, 0, 4 * sizeof *arena);
    id object = objc_constructInstance(class, arena);
    CHECK(objc_storeWeak(&later, object) == object);
    objc_destructInstance(object);
    CHECK(objc_loadWeakRetained(&later) == nil);
}

int main(void) {
    static long arenas[2][4];
    reuse(objc_getClass("Packed"), arenas[0]);
    reuse(objc_getClass("Root"), arenas[1]);
}
