// flags: -fobjc-arc
// expect: cycle Route Leg _ends _route
#import <Foundation/Foundation.h>

@class Leg;
typedef struct {
  int length;
  Leg *first, *last;
} Ends;

@interface Route : NSObject {
@public
  Ends _ends;
}
@end
@implementation Route
@end

@interface Leg : NSObject
@property(nonatomic) Route *route;
@end
@implementation Leg
@end

static void run(void) {
  Route *route = [Route new];
  route->_ends.last = [Leg new];
  route->_ends.last.route = route;
}

int main(void) {
  @autoreleasepool {
    run();
  }
  return 0;
}
