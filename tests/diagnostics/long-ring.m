// flags: -fobjc-arc
// expect: cycle Bead _next
// expect: cycle Rung _below _above
#import <Foundation/Foundation.h>

@interface Bead : NSObject
@property(nonatomic) Bead *next;
@end
@implementation Bead
@end

@interface Rung : NSObject
@property(nonatomic) Rung *above, *below;
@end
@implementation Rung
@end

static void run(void) {
  Bead *first = [Bead new], *last = first;
  for (int i = 0; i < 50000; i++) last = last.next = [Bead new];
  last.next = first;
  Rung *rung = [Rung new];
  for (int i = 0; i < 100; i++) {
    rung.below = [Rung new];
    rung.below.above = rung;
    rung = rung.below;
  }
}

int main(void) {
  @autoreleasepool {
    run();
  }
  return 0;
}
