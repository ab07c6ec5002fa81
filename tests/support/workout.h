// A correct ARC program that uses much of the runtime and Foundation, and leaves some of it reachable at exit.
#import <Foundation/Foundation.h>
#include <objc/runtime.h>
#include "check.h"
#include "small-stack.h"

@interface Item : NSObject
@property id held;
@property(weak) id watched;
@end
@implementation Item
@end

/// Its header word lies before it, so a pointer to it is not to the start of its memory.
__attribute__((objc_root_class))
@interface Plain {
    Class isa;
}
@end
@implementation Plain
@end

/// Its instances are in memory from `calloc`, with nothing before them.
__attribute__((objc_root_class))
@interface Foreign {
    Class isa;
}
@end
@implementation Foreign
@end

NSMutableDictionary *kept;

static void *same(void *object) { return object; }

static void use_foreign_object(void) {
    Class class = objc_getClass("Foreign");
    class_addMethod(class, sel_registerName("retain"), (IMP)same, "@16@0:8");
    class_addMethod(class, sel_registerName("release"), (IMP)same, "v16@0:8");
    void *memory = calloc(1, 16);
    *(void **)memory = (__bridge void *)class;
    {
        __weak id weak = (__bridge id)memory;
        CHECK(weak == (__bridge id)memory);
    }
    ((void (*)(void *))objc_destructInstance)(memory);
    free(memory);
}

static void *release_a_chain(void *unused) {
    Item *head;
    for (int i = 0; i < 30000; i++) {
        Item *item = [Item new];
        item.held = head;
        head = item;
    }
    return NULL;
}

static void *fill(void *unused) {
    for (int i = 0; i < 100; i++) {
        Item *item = [Item new];
        __block id variable = class_createInstance(objc_getClass("Plain"), 0);
        item.held = ^{ return variable; };
        item.watched = variable;
        objc_setAssociatedObject(item, &kept, [NSMutableArray arrayWithObject:@[ @(i + 0.1) ]], OBJC_ASSOCIATION_RETAIN);
        @try {
            @synchronized(item) {
                kept[[NSString stringWithFormat:@"the item with number %d", i % 60]] = item;
                [NSException raise:@"Routine" format:@"%@", item];
            }
        } @catch (NSException *exception) {
        }
    }
    return NULL;
}

static void work_out(void) {
    @autoreleasepool {
        kept = [NSMutableDictionary new];
        fill(NULL);
        on_stack_of(1024, fill);
        on_stack_of(256, release_a_chain);
        use_foreign_object();
        Class made = objc_allocateClassPair([Item class], "Made", 0);
        class_addMethod(made, @selector(held), imp_implementationWithBlock(^(id self) { return made; }), "@16@0:8");
        objc_registerClassPair(made);
        CHECK([[made new] held] == made && kept.count == 60);
    }
}

/// Loses three objects: an item of 24 bytes, which is also weakly referenced, an array and a block.
static void *lose_a_cycle(void *unused) {
    Item *item = [Item new];
    item.held = @[ ^{ return item; } ];
    item.watched = item;
    return NULL;
}

static void use_after_free(void) {
    void *dangling;
    {
        Item *item = [Item new];
        dangling = (__bridge void *)item;
    }
    void *volatile held = ((void **)dangling)[1];
    printf("%p\n", held);
}
