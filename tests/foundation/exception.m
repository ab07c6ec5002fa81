// flags: -fobjc-arc
// An exception carries its name and reason to a handler of its class, through Foundation's own frames.
#import "raises.h"

@interface Special : NSException
@property int code;
@end

@implementation Special
@end

@interface Shy : NSObject
@end

@implementation Shy
- (NSString *)description { @throw [NSException exceptionWithName:@"Shy" reason:@"no comment" userInfo:nil]; }
@end

int main(void) {
    @autoreleasepool {
        CHECK_RAISES(NSRangeException, "7 of 2.5", [NSException raise:NSRangeException format:@"%d of %g", 7, 2.5]);
        CHECK_RAISES(@"Shy", "no comment", (void)[NSString stringWithFormat:@"%@", [Shy new]]);
        CHECK([NSRangeException isEqual:@"NSRangeException"]);

        Special *special = (Special *)[Special exceptionWithName:@"Special" reason:@"a reason" userInfo:nil];
        special.code = -1;
        int code = 0;
        @try {
            [special raise];
        } @catch (Special *caught) {
            CHECK([caught.name isEqual:@"Special"] && [caught.description isEqual:@"a reason"] && !caught.userInfo);
            code = caught.code;
        }
        CHECK(code == -1);
    }
}
