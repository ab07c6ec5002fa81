// flags: -fobjc-arc
// Tagged, literal and allocated strings, and a user's subclass, agree on length, characters, equality and hash.
#import "raises.h"

@interface Wrapper : NSString
@property NSString *inner;
@end

@implementation Wrapper
- (NSUInteger)length { return _inner.length; }
- (unichar)characterAtIndex:(NSUInteger)index { return [_inner characterAtIndex:index]; }
@end

@implementation NSString (Ends)
- (unichar)last { return [self characterAtIndex:self.length - 1]; }
@end

static void agree(NSString *literal, const char *text, NSUInteger length, unichar last) {
    Wrapper *wrapper = [Wrapper new];
    wrapper.inner = literal;
    NSString *forms[] = {literal, @(text), [[NSString alloc] initWithFormat:@"%s", text], wrapper, [wrapper copy]};
    for (int i = 0; i < 5; i++) {
        NSString *form = forms[i];
        CHECK(form.length == length && (length == 0 || form.last == last) && strcmp(form.UTF8String, text) == 0);
        CHECK(![form isEqual:@"other"] && ![form isEqual:[NSObject new]] && ![form isEqualToString:nil]);
        CHECK_RAISES(NSRangeException, "beyond", [form characterAtIndex:length]);
        for (int j = 0; j < 5; j++) CHECK([form isEqual:forms[j]] && form.hash == forms[j].hash);
    }
}

int main(void) {
    @autoreleasepool {
        agree(@"", "", 0, 0);
        agree(@"12345678", "12345678", 8, '8');
        agree(@"123456789", "123456789", 9, '9');
        agree(@"né", "né", 2, 0xe9);
        agree(@"a longer one, with 😀", "a longer one, with 😀", 21, 0xde00);
        const char *invalid = "\xff";
        CHECK([NSString stringWithUTF8String:invalid] == nil && [[NSString alloc] initWithUTF8String:invalid] == nil);
        CHECK([[[@"a literal of some length".class alloc] init] isEqual:@""] && [[@"tag".class new] isEqual:@""]);

        unichar buffer[2];
        [@"abcd" getCharacters:buffer range:NSMakeRange(1, 2)];
        CHECK(buffer[0] == 'b' && buffer[1] == 'c');
        CHECK_RAISES(NSRangeException, "beyond", [@"abcd" getCharacters:buffer range:NSMakeRange(3, NSUIntegerMax)]);
    }
}
