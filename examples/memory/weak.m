// Reading a weak reference under ARC retains and releases. No pool is involved.
#import "Thing.h"

int main(void) {
    @autoreleasepool {
        DO(Thing *thing = [Thing new]);
        DO(__weak Thing *watcher = thing);
        SHOW(watcher == thing);
        DO(thing = nil);
        SHOW(watcher == nil);
        puts("the pool ends");
    }
}
