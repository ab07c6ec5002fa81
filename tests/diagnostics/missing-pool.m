// flags: -fno-objc-arc
// expect: misuse Note pool jot
#import <Foundation/Foundation.h>

@interface Note : NSObject
@end
@implementation Note
@end

static void jot(void) { [[[Note alloc] init] autorelease]; }

int main(void) {
  jot();
  @autoreleasepool {
    jot();
  }
  return 0;
}
