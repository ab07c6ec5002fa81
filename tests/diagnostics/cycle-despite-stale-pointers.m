// flags: -fobjc-arc
// expect: cycle Knot _other
#import <Foundation/Foundation.h>

@interface Knot : NSObject
@property(nonatomic) Knot *other;
@end
@implementation Knot
@end

__unsafe_unretained Knot *lastSeen;

static void finish(void *unowned) { exit(unowned == NULL); }

int main(void) {
  void *volatile unowned;
  @autoreleasepool {
    {
      Knot *knot = [Knot new];
      knot.other = [Knot new];
      knot.other.other = knot;
      unowned = (__bridge void *)(lastSeen = knot);
    }
    finish(unowned);
  }
}
