// ARC code on GNUstep Base: literals, weak references, blocks, observing, forwarding and exceptions.
#import <Foundation/Foundation.h>
#include "check.h"
#include <dlfcn.h>

static int deallocated;

@interface Account : NSObject
@property(nonatomic) int balance;
@property(copy) void (^onChange)(id value);
@end
@implementation Account
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {
    self.onChange(change[NSKeyValueChangeNewKey]);
}
- (void)dealloc { deallocated++; }
@end

@interface Relay : NSProxy
@property id target;
@end
@implementation Relay
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector { return [_target methodSignatureForSelector:selector]; }
- (void)forwardInvocation:(NSInvocation *)invocation { [invocation invokeWithTarget:_target]; }
@end

static NSString *name_of_exception(void (^work)(void)) {
    @try {
        work();
    } @catch (NSException *exception) {
        return exception.name;
    }
    return nil;
}

int main(void) {
    // libobjc2 lacks this, so the runtime is objarc.
    CHECK(dlsym(RTLD_DEFAULT, "_objc_rootRetainCount") != NULL);
    __weak Account *weak;
    @autoreleasepool {
        Account *account = [Account new], *watcher = [Account new];
        weak = account;
        NSMutableArray *seen = [NSMutableArray array];
        watcher.onChange = ^(id value) { [seen addObject:value]; };
        [account addObserver:watcher forKeyPath:@"balance" options:NSKeyValueObservingOptionNew context:NULL];
        account.balance = 5;
        Relay *relay = [Relay alloc];
        relay.target = account;
        [(Account *)relay setBalance:6];
        [account removeObserver:watcher forKeyPath:@"balance"];
        CHECK([seen isEqual:@[ @5, @6 ]] && weak == account);
        CHECK([[seen componentsJoinedByString:@", "] isEqual:@"5, 6"]);
        CHECK([NSString stringWithContentsOfFile:@"/no such file" encoding:NSUTF8StringEncoding error:nil] == nil);

        CHECK([name_of_exception(^{ (void)seen[9]; }) isEqual:NSRangeException]);
        CHECK([name_of_exception(^{ [(id)watcher count]; }) isEqual:NSInvalidArgumentException]);
        CHECK([name_of_exception(^{ for (id each in seen) [seen addObject:each]; }) isEqual:NSGenericException]);
    }
    CHECK(weak == nil);
    CHECK(deallocated >= 1);
}
