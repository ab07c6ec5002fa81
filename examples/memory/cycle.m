// A timer keeps its target alive. With -DWEAK its target is a proxy, and the clock can die.
#import <Foundation/Foundation.h>

@interface WeakProxy : NSProxy
@property(weak) id target;
@end
@implementation WeakProxy
- (id)forwardingTargetForSelector:(SEL)selector { return _target; }
@end

@interface Clock : NSObject
@property NSTimer *timer;
@end
@implementation Clock
- (void)start {
    id target = self;
#ifdef WEAK
    target = [WeakProxy alloc];
    ((WeakProxy *)target).target = self;
#endif
    _timer = [NSTimer scheduledTimerWithTimeInterval:1 target:target selector:@selector(tick) userInfo:nil repeats:YES];
}
- (void)tick {}
- (void)dealloc { [_timer invalidate]; }
@end

int main(void) {
    @autoreleasepool {
        [[Clock new] start];
    }
}
