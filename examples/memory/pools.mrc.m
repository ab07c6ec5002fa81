// Each autorelease schedules one release, and leaves the count alone.
#import "Thing.h"

int main(void) {
    @autoreleasepool {
        DO(Thing *thing = [[Thing new] autorelease]);
        SHOW([thing retainCount]);
        @autoreleasepool {
            DO([[thing retain] autorelease]);
            DO(_objc_autoreleasePoolPrint());
            puts("the inner pool ends");
        }
        puts("the outer pool ends");
    }
}
