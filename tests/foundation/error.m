// flags: -fobjc-arc
// stderr: *** Assertion failure in -[Account withdraw:],
// Errors and assertions.
#import "text.h"

@interface Account : NSObject
@end

@implementation Account
- (void)withdraw:(int)amount {
    NSParameterAssert(amount % 5 == 0);
    NSAssert(amount < 100, @"%d is over %@", amount, @"the limit");
}
@end

@interface Lenient : NSAssertionHandler
@property int failures;
@end

@implementation Lenient
- (void)handleFailureInFunction:(NSString *)function file:(NSString *)file lineNumber:(NSInteger)line
                    description:(NSString *)format, ... {
    self.failures++;
}
@end

int main(void) {
    @autoreleasepool {
        NSError *bare = [NSError errorWithDomain:@"Bank" code:7 userInfo:nil];
        CHECK_TEXT(@"The operation couldn’t be completed. (Bank error 7.)", bare.localizedDescription);
        CHECK_TEXT(@"Error Domain=Bank Code=7 \"(null)\"", bare);
        CHECK(bare.userInfo != nil && bare.userInfo.count == 0 && bare.localizedFailureReason == nil);
        CHECK([bare isEqual:[NSError errorWithDomain:@"Bank" code:7 userInfo:@{}]]);

        NSError *told = [NSError errorWithDomain:@"Bank" code:7 userInfo:@{NSLocalizedDescriptionKey : @"Closed"}];
        CHECK_TEXT(@"Error Domain=Bank Code=7 \"Closed\" UserInfo={NSLocalizedDescription=Closed}", told);
        CHECK([told.localizedDescription isEqual:@"Closed"] && ![told isEqual:bare]);
        CHECK_TEXT(@"The operation couldn’t be completed. No such file or directory",
                   [NSError errorWithDomain:NSPOSIXErrorDomain code:ENOENT userInfo:nil].localizedDescription);

        [[Account new] withdraw:5];
        CHECK_RAISES(NSInternalInconsistencyException, "200 is over the limit", [[Account new] withdraw:200]);
        CHECK_RAISES(NSInternalInconsistencyException, "not satisfying: amount % 5 == 0", [[Account new] withdraw:1]);
        CHECK_RAISES(NSInternalInconsistencyException, "never", NSCAssert(NO, @"never"));

        Lenient *handler = [Lenient new];
        NSThread.currentThread.threadDictionary[NSAssertionHandlerKey] = handler;
        NSCParameterAssert(NO);
        CHECK(handler.failures == 1);
    }
}
