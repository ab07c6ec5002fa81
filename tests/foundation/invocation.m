// flags: -fno-objc-arc
#import "raises.h"

static int calls;

@interface Target : NSObject
@end

@implementation Target
- (id)wrap:(id)object text:(const char *)text block:(int (^)(void))block {
    CHECK(strcmp(text, "text") == 0);
    calls += block();
    return @[ object ];
}
- (oneway void)ping {}
@end

static void signaturesDescribeMethods(void) {
    NSMethodSignature *signature = [Target instanceMethodSignatureForSelector:@selector(wrap:text:block:)];
    CHECK(signature.numberOfArguments == 5 && signature.methodReturnLength == sizeof(id) && !signature.isOneway);
    CHECK(strcmp(signature.methodReturnType, "@") == 0 && strcmp([signature getArgumentTypeAtIndex:3], "r*") == 0);
    CHECK([signature isEqual:[NSMethodSignature signatureWithObjCTypes:"@@:@r*@?"]]);
    CHECK(![signature isEqual:[NSMethodSignature signatureWithObjCTypes:"@@:@r*@"]]);
    CHECK([Target instanceMethodSignatureForSelector:@selector(ping)].isOneway);
    CHECK([Target methodSignatureForSelector:@selector(ping)] == nil && [Target methodSignatureForSelector:@selector(new)]);
    CHECK_RAISES(NSInvalidArgumentException, "out of bounds [0, 4]", [signature getArgumentTypeAtIndex:5]);
    CHECK_RAISES(NSInvalidArgumentException, "malformed", [NSMethodSignature signatureWithObjCTypes:"v@:{Point=d"]);
    CHECK_RAISES(NSInvalidArgumentException, "unsupported", [NSMethodSignature signatureWithObjCTypes:"v@:{Opaque}"]);
    CHECK_RAISES(NSInvalidArgumentException, "bytes", [NSMethodSignature signatureWithObjCTypes:"v@:{Huge=[9999999999i]}"]);
}

static NSInvocation *wrapping(id target, id object, int step) {
    SEL selector = @selector(wrap:text:block:);
    NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:[target methodSignatureForSelector:selector]];
    char storage[] = "text", *text = storage;
    int (^block)(void) = ^{ return step; };
    invocation.target = target;
    invocation.selector = selector;
    [invocation setArgument:&object atIndex:2];
    [invocation setArgument:&text atIndex:3];
    CHECK([object retainCount] == 1 && !invocation.argumentsRetained);
    [invocation retainArguments];
    [invocation setArgument:&block atIndex:4];
    storage[0] = 0;
    return invocation;
}

static void retainedArgumentsAreOwned(void) {
    id target = [Target new], object = [NSObject new], result;
    @autoreleasepool {
        NSInvocation *invocation = wrapping(target, object, 5);
        CHECK([object retainCount] == 2 && [target retainCount] == 2 && invocation.selector == @selector(wrap:text:block:));
        @autoreleasepool { [invocation invoke]; }
        [invocation getReturnValue:&result];
        CHECK(calls == 5 && [result isEqual:@[ object ]]);
        [NSTimer scheduledTimerWithTimeInterval:0 invocation:invocation repeats:NO];
        [NSRunLoop.currentRunLoop run];
        [invocation invokeWithTarget:nil];
        [invocation getReturnValue:&result];
        CHECK(calls == 10 && result == nil);
        CHECK_RAISES(NSInvalidArgumentException, "out of bounds [-1, 4]", [invocation getArgument:&result atIndex:5]);
        invocation.selector = NULL;
        CHECK_RAISES(NSInvalidArgumentException, "no selector", [invocation invokeWithTarget:target]);
    }
    CHECK([object retainCount] == 1 && [target retainCount] == 1);
    [object release], [target release];
}

static void aBlockCanBeTheTarget(void) {
    NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:[NSMethodSignature signatureWithObjCTypes:"d@?d"]];
    double value = 4;
    [invocation setArgument:&value atIndex:1];
    [invocation invokeWithTarget:^(double x) { return x / 2; }];
    [invocation getReturnValue:&value];
    CHECK(value == 2);
}

int main(void) {
    @autoreleasepool {
        signaturesDescribeMethods();
        retainedArgumentsAreOwned();
        aBlockCanBeTheTarget();
    }
}
