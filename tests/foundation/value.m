// flags: -fobjc-arc
// Boxed C values, geometry, null and dates.
#import "text.h"

typedef struct __attribute__((objc_boxable)) { double weight; long count; } Load;

static void boxes(void) {
    Load load = {2.5, 9}, copy;
    NSValue *boxed = @(load);
    [boxed getValue:&copy size:sizeof copy];
    CHECK(copy.weight == 2.5 && copy.count == 9 && strcmp(boxed.objCType, @encode(Load)) == 0);
    CHECK([boxed isEqual:@(copy)] && boxed.hash == @(copy).hash);
    CHECK_RAISES(NSInvalidArgumentException, "size", [boxed getValue:&copy size:4]);

    CHECK([@(NSMakeRange(1, 2)) isEqual:[NSValue valueWithRange:NSMakeRange(1, 2)]]);
    CHECK_RANGE(1, 2, @(NSMakeRange(1, 2)).rangeValue);
    CHECK_TEXT(@"NSRange: {1, 2}", @(NSMakeRange(1, 2)));
    CHECK([NSValue valueWithPointer:&load].pointerValue == &load);

    __weak id watched;
    @autoreleasepool {
        id object = [NSObject new];
        watched = object;
        boxed = [NSValue valueWithNonretainedObject:object];
        CHECK(boxed.nonretainedObjectValue == object);
    }
    CHECK(watched == nil);

    NSRect rect = NSMakeRect(1, -2.5, 30, 4);
    CHECK_TEXT(@"NSRect: {{1, -2.5}, {30, 4}}", @(rect));
    CHECK(NSEqualRects([NSValue valueWithRect:rect].rectValue, NSRectFromString(NSStringFromRect(rect))));
    CHECK(NSEqualPoints([NSValue valueWithPoint:rect.origin].pointValue, NSPointFromString(@"{1,-2.5}")));
    CHECK_TEXT(@"{30, 4}", NSStringFromSize(@(rect.size).sizeValue));
}

static void dates(void) {
    NSDate *date = [NSDate dateWithTimeIntervalSince1970:1e9], *later = [date dateByAddingTimeInterval:0.25];
    CHECK_TEXT(@"2001-09-09 01:46:40 +0000", date);
    CHECK_TEXT(@"4001-01-01 00:00:00 +0000", NSDate.distantFuture);
    CHECK([later timeIntervalSinceDate:date] == 0.25 && date.timeIntervalSinceReferenceDate == 21692800);
    CHECK([date compare:later] == NSOrderedAscending && [later earlierDate:date] == date && [date laterDate:later] == later);
    CHECK([date isEqual:[later dateByAddingTimeInterval:-0.25]] && ![date isEqual:later]);
    CHECK([NSDate dateWithTimeIntervalSinceReferenceDate:1e300].timeIntervalSinceReferenceDate == 1e300);
    time_t before = time(NULL);
    CHECK([NSDate new].timeIntervalSince1970 >= before && NSDate.distantPast.timeIntervalSinceNow < 0);
}

int main(void) {
    @autoreleasepool {
        boxes();
        dates();
        CHECK([NSNull null] == [NSNull new] && [[NSNull null] copy] == [NSNull null]);
        CHECK_TEXT(@"<null>", [NSNull null]);
    }
}
