// flags: -fobjc-arc
// env: OBJC_DEBUG_MISSING_POOLS=fatal
#include "root.h"

@interface Maker : Root
@end
@implementation Maker
+ (id)thing { return [Root new]; }
@end

int main(void) {
    for (int i = 0; i < 3; i++) {
        id thing = [Maker thing];
        CHECK(thing != nil);
    }
    CHECK(live_objects() == 0);
}
