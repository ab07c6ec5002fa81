// A result goes straight from ARC code to ARC code, and never enters the pool.
#import "Thing.h"

static Thing *make(void) { return [Thing new]; }

int main(void) {
    @autoreleasepool {
        DO(Thing *thing = make());
        DO(thing = nil);
        puts("the pool ends");
    }
}
