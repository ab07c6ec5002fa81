// flags: -fobjc-arc
// expect: cycle Uploader _retry attempt self
#import <Foundation/Foundation.h>

@interface Uploader : NSObject
@property(nonatomic, copy) void (^retry)(void);
@end

@implementation Uploader {
  int _tries;
}
- (void)start {
  void (^attempt)(void) = ^{
    _tries++;
  };
  self.retry = ^{
    attempt();
  };
}
@end

static void run(void) {
  for (int i = 0; i < 3; i++) [[Uploader new] start];
}

int main(void) {
  @autoreleasepool {
    run();
  }
  return 0;
}
