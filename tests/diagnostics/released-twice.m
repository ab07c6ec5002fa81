// flags: -fno-objc-arc
// expect: misuse Badge dealloc
#import <Foundation/Foundation.h>

@interface Badge : NSObject
@end
@implementation Badge
@end

@interface Guard : NSObject {
@public
  Badge *_badge;
}
@end
@implementation Guard
- (void)dealloc {
  [_badge release];
  [super dealloc];
}
@end

static void run(void) {
  Guard *guard = [[Guard alloc] init];
  guard->_badge = [[Badge alloc] init];
  [guard->_badge release];
  [guard release];
}

int main(void) {
  @autoreleasepool {
    run();
  }
  return 0;
}
