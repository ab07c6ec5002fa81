// flags: -fno-objc-arc
// Without ARC, an ivar that is set by name owns its value.
#import "raises.h"

@interface Box : NSObject {
    id _held;
}
@end

@implementation Box
@end

int main(void) {
    Box *box = [Box new];
    id held = [NSObject new];
    @autoreleasepool {
        [box setValue:held forKey:@"held"];
        CHECK([box valueForKey:@"held"] == held);
    }
    CHECK([held retainCount] == 2);
    @autoreleasepool {
        [box setValue:nil forKey:@"held"];
    }
    CHECK([held retainCount] == 1);
    [held release];
    [box release];
}
