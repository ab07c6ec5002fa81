// flags: -fno-objc-arc
// expect: leak Window
// expect: leak Branch
// expect: leak Task
#import <Foundation/Foundation.h>

@interface Pane : NSObject
@property(nonatomic, assign) id window;
@end
@implementation Pane
@end

@interface Window : NSObject
@property(nonatomic, retain) Pane *pane;
@end
@implementation Window
@end

@interface Branch : NSObject {
@public
  Branch *_above, *_left, *_right;
}
@end
@implementation Branch
- (instancetype)initAbove:(Branch *)above depth:(int)depth {
  if ((self = [super init])) {
    _above = above;
    if (depth > 0) _left = [[Branch alloc] initAbove:self depth:depth - 1];
    if (depth > 0) _right = [[Branch alloc] initAbove:self depth:depth - 1];
  }
  return self;
}
@end

@interface Task : NSObject
@property(nonatomic, copy) void (^work)(void);
@end
@implementation Task
- (void)prepare {
  // Under manual counting a __block variable does not own.
  __block Task *unretained = self;
  self.work = ^{
    [unretained description];
  };
}
@end

static void run(void) {
  Window *window = [[Window alloc] init];
  window.pane = [[[Pane alloc] init] autorelease];
  window.pane.window = window;
  [[Branch alloc] initAbove:nil depth:3];
  [[[Task alloc] init] prepare];
}

int main(void) {
  @autoreleasepool {
    run();
  }
  return 0;
}
