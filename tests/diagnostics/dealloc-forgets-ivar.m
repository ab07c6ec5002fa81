// flags: -fno-objc-arc
// expect: leak Wheel init
// expect: leak block
#import <Foundation/Foundation.h>

@interface Wheel : NSObject
@end
@implementation Wheel
@end

@interface Cart : NSObject {
  Wheel *_wheel;
  void (^_onBump)(void);
}
@end
@implementation Cart
- (instancetype)init {
  if ((self = [super init])) {
    _wheel = [[Wheel alloc] init];
    int bumps = rand();
    _onBump = [^{ printf("%d\n", bumps); } copy];
  }
  return self;
}
@end

static void run(void) {
  for (int i = 0; i < 4; i++) [[[Cart alloc] init] release];
}

int main(void) {
  @autoreleasepool {
    run();
  }
  return 0;
}
