// The steps of an object's death.
#import <Foundation/Foundation.h>
#include <objc/runtime.h>

@interface Dog : NSObject {
@public
    id collar;
}
@end
@implementation Dog
@end

int main(void) {
    Dog *dog = [Dog new];
    __weak Dog *memory = dog;
    dog->collar = [NSObject new];
    objc_setAssociatedObject(dog, "licence", [NSObject new], OBJC_ASSOCIATION_RETAIN);
    dog = nil;
}
