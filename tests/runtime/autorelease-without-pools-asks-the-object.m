// flags: -fno-objc-arc
// Until a thread has had a pool, objc_autorelease lets an object that counts for itself use pools of its own.
#include "root.h"

static int asked;

@interface Own : Root {
  @public
    BOOL callsBack;
}
@end
@implementation Own
- (instancetype)retain { return [super retain]; }
- (instancetype)autorelease {
    asked++;
    return callsBack ? objc_autorelease(self) : self;
}
@end

int main(void) {
    Own *own = [Own new];
    CHECK(objc_autorelease(own) == own && objc_autorelease(own) == own);
    CHECK(asked == 2 && objc_arc_autorelease_count_for_object_np(own) == 0);
    own->callsBack = YES;
    objc_autorelease([own retain]);
    CHECK(asked == 3 && objc_arc_autorelease_count_for_object_np(own) == 1);
    @autoreleasepool {
        objc_autorelease([own retain]);
    }
    CHECK(asked == 3 && object_getRetainCount_np(own) == 2);
}
