// flags: -fno-objc-arc
// env: OBJC_PRINT_POOL_HIGHWATER=YES
// stderr: POOL HIGHWATER: new high water mark of 2001 pending releases
#include "root.h"

int main(void) {
    @autoreleasepool {
        for (int i = 0; i < 2000; i++) [[Root new] autorelease];
    }
    CHECK(live_objects() == 0);
}
