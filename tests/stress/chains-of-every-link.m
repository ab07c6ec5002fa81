// flags: -fobjc-arc
// A long chain dies without overflowing a small stack, whatever its links are. A chain that the stack has room for
// dies depth first, as it would by plain recursion.
#import <Foundation/Foundation.h>
#include <objc/runtime.h>
#include "check.h"
#include "small-stack.h"

static long deaths, out_of_order;

@interface Marker : NSObject
@property long number;
@end
@implementation Marker
- (void)dealloc { out_of_order += _number != deaths++; }
@end

@interface Holder : NSObject
@property id held;
@end
@implementation Holder
@end

@interface PoolHolder : Holder
@end
@implementation PoolHolder
- (void)dealloc {
    @autoreleasepool {
        __autoreleasing id last = self.held;
        self.held = last = nil;
    }
}
@end

static id holder_of(Class class, id inner) {
    Holder *holder = [class new];
    holder.held = inner;
    return holder;
}

enum { IVAR, POOL, ASSOCIATION, BLOCK, BLOCK_VARIABLE, ARRAY, MUTABLE_ARRAY, DICTIONARY, MUTABLE_DICTIONARY, LINKS };

static id wrap(int link, id inner) {
    switch (link) {
    case IVAR: return holder_of([Holder class], inner);
    case POOL: return holder_of([PoolHolder class], inner);
    case ASSOCIATION: {
        id owner = [NSObject new];
        objc_setAssociatedObject(owner, &deaths, inner, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        return owner;
    }
    case BLOCK: return ^{ return inner; };
    case BLOCK_VARIABLE: {
        __block id variable = inner;
        return ^{ return variable; };
    }
    case ARRAY: return @[ inner ];
    case MUTABLE_ARRAY: return [NSMutableArray arrayWithObject:inner];
    case DICTIONARY: return @{@"inner" : inner};
    default: return [NSMutableDictionary dictionaryWithObject:inner forKey:@"inner"];
    }
}

static id head;

/// With markers, each level is an array of the rest of the chain and then a marker, so the innermost must die first.
static void build(int link, long length, BOOL has_markers) {
    deaths = out_of_order = 0;
    head = [Marker new];
    for (long level = 1; level <= length; level++) {
        @autoreleasepool {
            head = wrap(link, head);
            if (has_markers) {
                Marker *marker = [Marker new];
                marker.number = level;
                head = @[ head, marker ];
            }
        }
    }
}

static void *release_head(void *unused) {
    head = nil;
    return NULL;
}

int main(void) {
    for (int link = 0; link < LINKS; link++) {
        build(link, 100000, NO);
        on_stack_of(32, release_head);
        CHECK(deaths == 1);

        build(link, 3000, YES);
        on_stack_of(16384, release_head);
        CHECK(deaths == 3001 && out_of_order == 0);

        // This one starts on the thread's stack, and ends on a spare.
        build(link, 300, YES);
        on_stack_of(32, release_head);
        CHECK(deaths == 301 && out_of_order == 0);
    }
}
