// The life of two objects. Try `objarc run --trace timeline.m`.
#import <Foundation/Foundation.h>

@interface Collar : NSObject
@end
@implementation Collar
@end

@interface Dog : NSObject {
@public
  Collar *collar;
}
@end
@implementation Dog
@end

static Dog *adopt(void) { return [Dog new]; }

int main(void) {
  @autoreleasepool {
    Dog *dog = adopt();
    __weak Dog *memory = dog;
    dog->collar = [Collar new];
    dog = nil;
    puts(memory ? "still here" : "gone");
  }
}
