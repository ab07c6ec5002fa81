// flags: -fobjc-arc -fsanitize=leak
// env: LSAN_OPTIONS=abort_on_error=1:use_stacks=0:use_registers=0
// abort: leaked in 605 allocation(s)
// Each lost object has passed through the runtime in another way, and no trace of that may hide it.
#import <Foundation/Foundation.h>
#include <objc/runtime.h>

@interface Loop : NSObject
@property id next;
@end
@implementation Loop
@end

@interface Counting : Loop
@end
@implementation Counting
@end

static void *(*inherited_retain)(void *, SEL);
static void *own_retain(void *self, SEL selector) { return inherited_retain(self, selector); }

static Loop *loop(Class class) {
    Loop *loop = [class new];
    loop.next = loop;
    return loop;
}

static void hold_monitors(int count) {
    @synchronized(loop([Loop class])) {
        if (count > 1)
            hold_monitors(count - 1);
    }
}

int main(void) {
    SEL retain = sel_registerName("retain");
    inherited_retain = (void *)class_getMethodImplementation([Loop class], retain);
    class_addMethod([Counting class], retain, (IMP)own_retain, "@16@0:8");
    @autoreleasepool {
        __weak Loop *watched = loop([Loop class]);
        (void)watched.next;
        (void)loop([Counting class]).next;
        hold_monitors(600);
        __autoreleasing Loop *pooled = loop([Loop class]);
        (void)pooled;
        objc_setAssociatedObject(loop([Loop class]), &inherited_retain, @1, OBJC_ASSOCIATION_RETAIN);
        objc_setAssociatedObject([Loop class], &inherited_retain, loop([Loop class]), OBJC_ASSOCIATION_RETAIN);
        objc_setAssociatedObject([Loop class], &inherited_retain, nil, OBJC_ASSOCIATION_RETAIN);
    }
}
