// flags: -fobjc-arc
// One name is one selector, whoever spells it and with whatever types.
#import "raises.h"
#include <objc/runtime.h>

static SEL seen;

@interface First : NSObject
@end

@implementation First
- (void)act:(id)sender { seen = _cmd; }
- (int)value { return seen = _cmd, 1; }
- (NSString *)description { return seen = _cmd, @"first"; }
@end

@interface Second : NSObject
@end

@implementation Second
- (double)value { return seen = _cmd, 2; }
@end

@interface Spy : NSProxy
@end

@implementation Spy
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector { return [First instanceMethodSignatureForSelector:selector]; }
- (void)forwardInvocation:(NSInvocation *)invocation { seen = invocation.selector; }
@end

#define SEES(name, ...)                                                              \
    seen = NULL, (void)(__VA_ARGS__);                                                \
    CHECK(seen == @selector(name) && seen == NSSelectorFromString(@ #name) && seen == sel_registerName(#name))

int main(void) {
    @autoreleasepool {
        First *first = [First new];
        SEES(act:, [first act:nil]);
        SEES(act:, [first performSelector:@selector(act:) withObject:nil afterDelay:0], [NSRunLoop.currentRunLoop run]);
        SEES(act:, [(First *)[Spy alloc] act:nil]);
        SEES(act:, seen = method_getName(class_getInstanceMethod(First.class, @selector(act:))));
        SEES(value, [first value]);
        SEES(value, [[Second new] value]);
        SEES(description, [NSString stringWithFormat:@"%@", first]);
        SEES(length, seen = method_getName(class_getInstanceMethod(NSString.class, @selector(length))));
        SEES(neverDefined:, seen = NSSelectorFromString(@"neverDefined:"));
    }
}
