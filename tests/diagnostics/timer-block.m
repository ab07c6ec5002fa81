// flags: -fobjc-arc
// expect: cycle Clock _ticker NSTimer self NSRunLoop
#import <Foundation/Foundation.h>

@interface Clock : NSObject
@end
@implementation Clock {
  NSTimer *_ticker;
  long _ticks;
}
- (void)start {
  _ticker = [NSTimer scheduledTimerWithTimeInterval:1 repeats:YES block:^(NSTimer *timer) { _ticks++; }];
}
@end

static void run(void) { [[Clock new] start]; }

int main(void) {
  @autoreleasepool {
    run();
  }
  return 0;
}
