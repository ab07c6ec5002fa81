// flags: -fobjc-arc
// expect: cycle Router _handlers NSMutableDictionary self
#import <Foundation/Foundation.h>

@interface Router : NSObject
@end
@implementation Router {
  NSMutableDictionary *_handlers;
}
- (void)prepare {
  _handlers = [NSMutableDictionary dictionary];
  _handlers[@"/index"] = @[ ^{ [self description]; } ];
}
@end

static void run(void) { [[Router new] prepare]; }

int main(void) {
  @autoreleasepool {
    run();
  }
  return 0;
}
