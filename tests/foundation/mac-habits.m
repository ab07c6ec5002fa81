// flags: -fobjc-arc -Wall -Wextra -Werror
// Small names that Mac code takes for granted.
#import "raises.h"

NS_CLASS_AVAILABLE_MAC(10_5)
@interface Old : NSObject
- (void)first __deprecated_msg("use another");
- (void)second NS_DEPRECATED_IOS(2_0, 3_0) NS_SWIFT_UI_ACTOR;
@end

int main(void) {
    @autoreleasepool {
        OSStatus status = noErr;
        CHECK(status == 0 && NSEC_PER_SEC == 1000 * NSEC_PER_MSEC && NSEqualRects(CGRectZero, NSZeroRect));
        CHECK([[NSObject new].className isEqual:@"NSObject"] && [[NSArray className] isEqual:@"NSArray"]);
        CHECK([@1 isEqualTo:@1.0] && ![@1 isEqualTo:nil]);
        CHECK([[NSString stringWithFormat:NSLocalizedString(@"%d left", nil), 2] isEqual:@"2 left"]);
        NSString *__nullable text = NSLocalizedStringFromTable(@"abc", @"Table", nil);
        CHECK_RAISES(NSRangeException, "Index 9 out of bounds; string length 3", [text substringFromIndex:9]);
        CHECK_RAISES(NSRangeException, "Index 4 out of bounds; string length 3", [text substringToIndex:4]);
        CHECK([text substringFromIndex:3].length == 0 && [[text substringToIndex:3] isEqual:text]);
        CHECK(CGPointEqualToPoint(CGPointZero, NSZeroPoint) && SIGINT != SIGTERM);

        NSMutableArray *array = [@[ @1, @2 ] mutableCopy];
        CHECK_RAISES(NSGenericException, "*** Collection <", for (id object in array) [array removeObject:object]);

        NSUInteger size, alignment;
        CHECK(strcmp(NSGetSizeAndAlignment("{Pair=cd}i", &size, &alignment), "i") == 0 && size == 16 && alignment == 8);
        CHECK_RAISES(NSInvalidArgumentException, "malformed", NSGetSizeAndAlignment("{Pair=", NULL, NULL));
    }
}
