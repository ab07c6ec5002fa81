// flags: -fobjc-arc -Wno-objc-literal-compare
// Numbers keep their values, and have Apple's types, equality, hashes and descriptions.
#import "text.h"

@interface Seven : NSNumber
@end

@implementation Seven
- (const char *)objCType { return "s"; }
- (void)getValue:(void *)buffer { *(short *)buffer = 7; }
@end

int main(void) {
    @autoreleasepool {
        NSArray *typed = @[ @YES, @((signed char)1), @((unsigned char)1), @((short)1), @((unsigned short)1), @1, @1u,
                            @1l, @1ul, @(ULONG_MAX), @1.0f, @1.0 ];
        for (NSUInteger i = 0; i < typed.count; i++) CHECK(*[typed[i] objCType] == "ccssiiqqqQfd"[i]);

        for (int bit = 0; bit < 64; bit++) {
            for (unsigned long near = (1ul << bit) - 1; near <= (1ul << bit) + 1; near++) {
                CHECK(@(near).unsignedLongValue == near && @((long)-near).longValue == (long)-near);
                CHECK([@((double)near) isEqual:@(near)] == ((long double)(double)near == near));
            }
            CHECK(@(ldexp(1, bit)).hash == @(1ul << bit).hash);
        }
        for (int exponent = -1074; exponent < 1023; exponent++)
            CHECK(@(ldexp(-1.3, exponent)).doubleValue == ldexp(-1.3, exponent));
        CHECK(signbit(@(-0.0).doubleValue) && [@(-0.0) isEqual:@0] && @(-0.0).hash == @(0).hash);
        CHECK(@(-2.9).intValue == -2 && @(300).charValue == 44 && @(-1).unsignedLongValue == ULONG_MAX);
        CHECK(@(0.5).boolValue && @(256).boolValue && !@(0.0).boolValue);

        CHECK([@YES isEqual:@1] && @YES != @1 && @YES == @(YES) && @NO == (__bridge id)kCFBooleanFalse);
        CHECK([@0.5f isEqual:@0.5] && @(0.5f).hash == @(0.5).hash && ![@0.1f isEqual:@0.1] && ![@1 isEqual:@"1"]);
        CHECK([@(-1) compare:@(ULONG_MAX)] == NSOrderedAscending && [@2.5 compare:@2] == NSOrderedDescending);
        CHECK([@(NAN) isEqual:@(NAN)] && ![@(NAN) isEqual:@0]);
        NSNumber *missing = nil;
        CHECK_RAISES(NSInvalidArgumentException, "nil", [@1 compare:missing]);

        CHECK_TEXT(@"1", @YES);
        CHECK_TEXT(@"97", @'a');
        CHECK_TEXT(@"18446744073709551615", @(ULONG_MAX));
        CHECK_TEXT(@"3", @3.0);
        CHECK_TEXT(@"0.1", @0.1f);
        CHECK_TEXT(@"0.3333333333333333", @(1.0 / 3));
        CHECK_TEXT(@"1e+20", @1e20);
        CHECK_TEXT(@"nan", @(-NAN));

        Seven *seven = [Seven new];
        CHECK(seven.doubleValue == 7 && [@7 isEqual:seven] && seven.hash == @(7).hash);
    }
}
