// flags: -fno-objc-arc
// expect: leak Receipt
#import <Foundation/Foundation.h>

@interface Receipt : NSObject
@end
@implementation Receipt
@end

__attribute__((noinline)) static void pay(void) { [[[Receipt alloc] init] description]; }

static void quit(void) { exit(0); }

int main(void) {
  @autoreleasepool {
    pay();
    quit();
  }
}
