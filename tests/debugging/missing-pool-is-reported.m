// flags: -fno-objc-arc
// env: OBJC_DEBUG_MISSING_POOLS=fatal
// abort: of class Stray autoreleased with no pool in place
#include "root.h"

@interface Stray : Root
@end
@implementation Stray
@end

int main(void) {
    @autoreleasepool {
        [[Root new] autorelease];
    }
    [[Stray new] autorelease];
}
