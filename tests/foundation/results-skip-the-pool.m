// flags: -fobjc-arc -fno-objc-arc-exceptions
// A new object that a Foundation method or function returns to ARC code never enters the pool.
#import <Foundation/Foundation.h>
#import "check.h"

int main(void) {
    @autoreleasepool {
        __weak id plain, variadic, function;
        {
            NS_VALID_UNTIL_END_OF_SCOPE id first = [NSString stringWithUTF8String:"too long for a tagged pointer"];
            NS_VALID_UNTIL_END_OF_SCOPE id second = [NSString stringWithFormat:@"%@!", first];
            NS_VALID_UNTIL_END_OF_SCOPE id third = NSStringFromRange(NSMakeRange(123456, 789));
            plain = first, variadic = second, function = third;
        }
        CHECK(plain == nil);
        CHECK(variadic == nil);
        CHECK(function == nil);
    }
}
