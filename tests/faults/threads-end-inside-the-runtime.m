// flags: -fobjc-arc -fobjc-arc-exceptions
// pthread_exit and cancellation unwind through the runtime's frames, and leave nothing locked or half done.
#include "root.h"

static int cancels, ends_in_dealloc;
static id monitor;

static void end_thread(void) {
    if (!cancels)
        pthread_exit(PTHREAD_CANCELED);
    pthread_cancel(pthread_self());
    pthread_testcancel();
}

@interface Link : Root {
@public
    Link *next;
}
@end
@implementation Link
- (void)dealloc {
    if (!next && ends_in_dealloc--)
        end_thread();
}
@end

@interface Asked : Root
@end
@implementation Asked
static BOOL refuse(id self, SEL selector) {
    end_thread();
    return NO;
}
+ (void)initialize { class_addMethod(self, sel_registerName("retainWeakReference"), (IMP)refuse, "C16@0:8"); }
@end

static void *call(void *body) {
    ((__bridge void (^)(void))body)();
    return NULL;
}

static void ends(void (^body)(void)) {
    pthread_t thread;
    void *result;
    CHECK(pthread_create(&thread, NULL, call, (__bridge void *)body) == 0);
    CHECK(pthread_join(thread, &result) == 0 && result == PTHREAD_CANCELED);
}

int main(void) {
    monitor = [Root new];
    for (cancels = 0; cancels < 2; cancels++) {
        long before = live_objects();
        ends(^{
            @autoreleasepool {
                __autoreleasing id pooled = [Root new];
                __attribute__((objc_precise_lifetime)) id local = [Root new];
                @synchronized(monitor) {
                    end_thread();
                }
            }
        });
        @synchronized(monitor) {
            CHECK(live_objects() == before);
        }

        // In +initialize, which then counts as done.
        Class class = objc_allocateClassPair([Root class], cancels ? "Cancelled" : "Exited", 0);
        class_addMethod(object_getClass(class), @selector(initialize), (IMP)end_thread, "v16@0:8");
        objc_registerClassPair(class);
        ends(^{ [class class]; });
        CHECK([class class] == class);

        // In a weak load that holds up the object's death.
        {
            __attribute__((objc_precise_lifetime)) id asked = [Asked new];
            __weak id weak = asked;
            ends(^{ CHECK(weak == nil); });
        }
        CHECK(live_objects() == before);

        // In a -dealloc, while a pool drains. The rest of the pool is still released.
        ends_in_dealloc = 1;
        ends(^{
            @autoreleasepool {
                __autoreleasing id older = [Root new];
                __autoreleasing id newer = [Link new];
            }
        });
        CHECK(live_objects() <= before + 1);
    }
}
