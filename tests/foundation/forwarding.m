// flags: -fobjc-arc -fobjc-arc-exceptions
#import "raises.h"
#include <objc/runtime.h>

static NSMutableArray *stages;

@protocol Greeting <NSObject>
@optional
- (id)greet:(id)name;
- (void)fail;
+ (int)count;
@end

@interface Greeter : NSObject <Greeting>
@end

@implementation Greeter
- (id)greet:(id)name {
    CHECK(_cmd == @selector(greet:));
    return @[ name ];
}
- (void)fail { [NSException raise:@"Failed" format:@"on purpose"]; }
+ (int)count { return 7; }
@end

@interface Staged : NSObject <Greeting>
@end

@implementation Staged
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    if (selector == @selector(greet:)) [stages addObject:@"resolve"];
    return NO;
}
- (id)forwardingTargetForSelector:(SEL)selector {
    [stages addObject:@"target"];
    return self;
}
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    [stages addObject:@"signature"];
    return selector == @selector(greet:) ? [NSMethodSignature signatureWithObjCTypes:"@@:@"] : nil;
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    CHECK(invocation.target == self && invocation.selector == @selector(greet:));
    CHECK(invocation.selector == NSSelectorFromString(@"greet:"));
    [stages addObject:@"invocation"];
    [invocation retainArguments];
    id result = [NSMutableArray arrayWithObject:@"made here"];
    [invocation setReturnValue:&result];
}
- (void)doesNotRecognizeSelector:(SEL)selector { [stages addObject:@"refuse"]; }
@end

static void stagesComeInOrder(void) {
    Staged *staged = [Staged new];
    stages = [NSMutableArray array];
    CHECK([[staged greet:@"you"] isEqual:@[ @"made here" ]]);
    CHECK([stages isEqual:@[ @"resolve", @"target", @"signature", @"invocation" ]]);
    stages = [NSMutableArray array];
    CHECK_RAISES(NSInvalidArgumentException, "-[Staged fail]: unrecognized selector", [staged fail]);
    CHECK([stages isEqual:@[ @"target", @"signature", @"refuse" ]]);
    CHECK_RAISES(NSInvalidArgumentException, "+[Staged count]: unrecognized selector sent to class", [Staged count]);
}

@interface Redirector : NSObject <Greeting>
@end

@implementation Redirector
- (id)forwardingTargetForSelector:(SEL)selector { return [Greeter new]; }
+ (id)forwardingTargetForSelector:(SEL)selector { return Greeter.class; }
@end

@interface Child : Redirector
@end

@implementation Child
- (id)greet:(id)name { return [super greet:@[ name ]]; }
@end

static void everyKindOfSendIsRedirected(void) {
    Redirector *redirector = [Redirector new];
    CHECK([[redirector greet:@1] isEqual:@[ @1 ]] && [Redirector count] == 7);
    CHECK([[[Child new] greet:@1] isEqual:@[ @[ @1 ] ]]);
    CHECK([[redirector performSelector:@selector(greet:) withObject:@2] isEqual:@[ @2 ]]);
    id (*cached)(id, SEL, id) = (id (*)(id, SEL, id))[redirector methodForSelector:@selector(greet:)];
    CHECK([cached(redirector, @selector(greet:), @3) isEqual:@[ @3 ]]);
    CHECK(![redirector respondsToSelector:@selector(greet:)]);
    CHECK([redirector methodSignatureForSelector:@selector(greet:)].numberOfArguments == 3);
}

@interface WeakProxy : NSProxy <Greeting>
@property (weak) id target;
@end

static __weak NSInvocation *lastInvocation;

@implementation WeakProxy
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [self.target methodSignatureForSelector:selector] ?: [NSObject instanceMethodSignatureForSelector:@selector(init)];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    lastInvocation = invocation;
    [invocation invokeWithTarget:self.target];
}
@end

static WeakProxy *proxyFor(id target) {
    WeakProxy *proxy = [WeakProxy alloc];
    proxy.target = target;
    return proxy;
}

static void aProxyStandsForItsTarget(void) {
    NS_VALID_UNTIL_END_OF_SCOPE Greeter *greeter = [Greeter new];
    WeakProxy *proxy = proxyFor(greeter);
    CHECK(proxy.isProxy && proxy.class == WeakProxy.class && [proxy isEqual:proxy] && ![proxy isEqual:greeter]);
    CHECK([proxy isKindOfClass:Greeter.class] && [proxy isMemberOfClass:Greeter.class] && ![proxy isKindOfClass:NSProxy.class]);
    CHECK([proxy respondsToSelector:@selector(fail)] && ![proxy respondsToSelector:@selector(length)]);
    CHECK([proxy conformsToProtocol:@protocol(Greeting)] && [WeakProxy respondsToSelector:@selector(alloc)]);
    CHECK(strncmp(proxy.description.UTF8String, "<WeakProxy: 0x", 14) == 0);
    CHECK([[proxyFor(proxy) greet:@1] isEqual:@[ @1 ]] && [proxyFor(nil) greet:@1] == nil);
    CHECK_RAISES(NSInvalidArgumentException, "methodSignatureForSelector:", [(id)[NSProxy alloc] fail]);

    __weak id result;
    @autoreleasepool {
        result = [proxy greet:@1];
        CHECK_RAISES(@"Failed", "on purpose", [proxy fail]);
    }
    CHECK(result == nil && lastInvocation == nil);
}

@interface Poller : NSObject
@property NSTimer *timer;
@end

static Poller *poller;

@implementation Poller
- (void)poll:(NSTimer *)timer { poller = nil; }
- (void)dealloc { [_timer invalidate]; }
@end

static void aWeakProxyBreaksATimersCycle(void) {
    __weak id weakProxy;
    @autoreleasepool {
        poller = [Poller new];
        id proxy = proxyFor(poller);
        poller.timer = [NSTimer scheduledTimerWithTimeInterval:0.001 target:proxy selector:@selector(poll:) userInfo:nil repeats:YES];
        weakProxy = proxy;
    }
    [NSRunLoop.currentRunLoop run];
    CHECK(poller == nil && weakProxy == nil);
}

int main(void) {
    @autoreleasepool {
        stagesComeInOrder();
        everyKindOfSendIsRedirected();
        aProxyStandsForItsTarget();
        aWeakProxyBreaksATimersCycle();
    }
}
