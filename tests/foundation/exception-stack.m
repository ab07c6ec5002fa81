// flags: -fobjc-arc -g
// A raised exception has a symbol and a return address for each frame.
#import "raises.h"

__attribute__((noinline, not_tail_called)) int overreach(NSArray *array) { return [array[0] intValue] + 1; }

int main(void) {
    @autoreleasepool {
        CHECK([NSException exceptionWithName:@"Unraised" reason:nil userInfo:nil].callStackSymbols.count == 0);
        NSException *raised = nil;
        @try {
            overreach(@[]);
        } @catch (NSException *exception) {
            raised = exception;
        }
        NSUInteger frame = [raised.callStackSymbols indexOfObjectPassingTest:^BOOL(NSString *line, NSUInteger index, BOOL *stop) {
            return strstr(line.UTF8String, "overreach") != NULL;
        }];
        CHECK(frame != NSNotFound && raised.callStackSymbols.count == raised.callStackReturnAddresses.count);
        CHECK(raised.callStackReturnAddresses[frame].unsignedLongValue - (uintptr_t)overreach < 400);
    }
}
