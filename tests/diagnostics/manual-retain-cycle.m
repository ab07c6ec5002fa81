// flags: -fno-objc-arc
// expect: cycle Parent Child _child _parent
// expect: cycle Job _work self
#import <Foundation/Foundation.h>

@interface Child : NSObject
@property(nonatomic, retain) id parent;
@end
@implementation Child
- (void)dealloc {
  [_parent release];
  [super dealloc];
}
@end

@interface Parent : NSObject {
  Child *_child;
}
@end
@implementation Parent
- (instancetype)init {
  if ((self = [super init])) {
    _child = [[Child alloc] init];
    _child.parent = self;
  }
  return self;
}
- (void)dealloc {
  [_child release];
  [super dealloc];
}
@end

@interface Job : NSObject
@property(nonatomic, copy) void (^work)(void);
@end
@implementation Job
- (void)prepare {
  self.work = ^{
    [self description];
  };
}
- (void)dealloc {
  [_work release];
  [super dealloc];
}
@end

static void run(void) {
  [[[Parent alloc] init] release];
  [[[[Job alloc] init] autorelease] prepare];
}

int main(void) {
  @autoreleasepool {
    run();
  }
  return 0;
}
