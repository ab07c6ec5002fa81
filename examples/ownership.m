// Who keeps an object alive: strong and weak references, autorelease pools and blocks.
#import <Foundation/Foundation.h>
#include <stdio.h>

@interface Thing : NSObject
@property(nonatomic, readonly) const char *name;
@property(nonatomic, copy) void (^action)(void);
@end

@implementation Thing

- (instancetype)initWithName:(const char *)name {
    if ((self = [super init])) {
        _name = name;
        printf("  %s is made\n", name);
    }
    return self;
}

- (void)dealloc {
    printf("  %s is freed\n", _name);
}

@end

static void strongReferences(void) {
    puts("An object lives until its last strong reference goes.");
    Thing *first = [[Thing alloc] initWithName:"the book"];
    Thing *second = first;
    first = nil;
    printf("  one reference is cleared, and the other still holds %s\n", second.name);
    second = nil;
}

static void weakReferences(void) {
    puts("A weak reference does not keep an object, and becomes nil.");
    Thing *owner = [[Thing alloc] initWithName:"the kite"];
    __weak Thing *watcher = owner;
    printf("  the weak reference sees %s\n", watcher == owner ? owner.name : "nil");
    owner = nil;
    printf("  the weak reference sees %s\n", watcher ? "an object" : "nil");
}

static void pools(void) {
    puts("A pool holds an autoreleased object until the pool ends.");
    @autoreleasepool {
        {
            __autoreleasing Thing *thing = [[Thing alloc] initWithName:"the ticket"];
            printf("  %s is in the pool\n", thing.name);
        }
        puts("  its variable is gone, and the pool is about to end");
    }
}

static void blocks(void) {
    puts("A block owns what it captures.");
    Thing *thing = [[Thing alloc] initWithName:"the lamp"];
    void (^block)(void) = ^{ printf("  only the block holds %s now\n", thing.name); };
    thing = nil;
    block();
    block = nil;
}

static void blocksWithoutCycles(void) {
    puts("So a block that its owner keeps must capture that owner weakly.");
    Thing *owner = [[Thing alloc] initWithName:"the bell"];
    __weak Thing *weakOwner = owner;
    owner.action = ^{ printf("  the block rings %s\n", weakOwner.name); };
    owner.action();
    owner = nil;
}

int main(void) {
    @autoreleasepool {
        strongReferences();
        weakReferences();
        pools();
        blocks();
        blocksWithoutCycles();
    }
    return 0;
}
