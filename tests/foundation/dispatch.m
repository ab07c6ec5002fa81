// flags: -fobjc-arc
#import "text.h"
#include <stdatomic.h>

// An installed libdispatch takes the place of the built-in queues, and has tests of its own.
#ifdef dispatch_async
static void serial(void) {
    dispatch_queue_t queue = dispatch_queue_create("serial", DISPATCH_QUEUE_SERIAL);
    __block int next = 0;
    for (int i = 0; i < 1000; i++) {
        dispatch_block_t step = ^{ CHECK(next++ == i && NSThread.isMainThread == (i % 7 == 0)); };
        i % 7 ? dispatch_async(queue, step) : dispatch_sync(queue, step);
    }
    dispatch_apply(1000, DISPATCH_APPLY_AUTO, ^(size_t index) { dispatch_sync(queue, ^{ next++; }); });
    CHECK(next == 2000 && strcmp(dispatch_queue_get_label(queue), "serial") == 0);
    CHECK_RAISES(NSInternalInconsistencyException, "for ever", dispatch_sync(queue, ^{ dispatch_sync(queue, ^{}); }));
    CHECK_RAISES(NSInternalInconsistencyException, "for ever", dispatch_sync(dispatch_get_main_queue(), ^{}));
    dispatch_sync(queue, ^{ next = 0; });
    CHECK(next == 0);
}

static void readers_and_writers(void) {
    dispatch_queue_t queue = dispatch_queue_create(NULL, DISPATCH_QUEUE_CONCURRENT);
    dispatch_group_t group = dispatch_group_create();
    static atomic_int reads;
    __block int version = 0;
    for (int round = 0; round < 50; round++) {
        for (int i = 0; i < 4; i++) dispatch_group_async(group, queue, ^{ reads += version == round; });
        dispatch_sync(queue, ^{ CHECK(version == round); });
        dispatch_barrier_async(queue, ^{ version++; });
    }
    CHECK(dispatch_group_wait(group, DISPATCH_TIME_FOREVER) == 0 && reads == 200);
    dispatch_barrier_sync(queue, ^{ CHECK(version == 50); });
    CHECK_RAISES(NSInternalInconsistencyException, "unbalanced", dispatch_group_leave(group));
}

static void a_full_queue_still_takes_synchronous_calls(void) {
    dispatch_queue_t queue = dispatch_queue_create(NULL, DISPATCH_QUEUE_CONCURRENT);
    dispatch_semaphore_t gate = dispatch_semaphore_create(0);
    static atomic_int calls;
    for (int i = 0; i < 100; i++)
        dispatch_async(queue, ^{
            dispatch_semaphore_wait(gate, DISPATCH_TIME_FOREVER);
            dispatch_sync(queue, ^{ calls++; });
        });
    for (int i = 0; i < 100; i++) dispatch_sync(queue, ^{ dispatch_semaphore_signal(gate); });
    dispatch_barrier_async(queue, ^{ dispatch_sync(queue, ^{ calls++; }); });
    dispatch_barrier_sync(queue, ^{ CHECK(calls == 101); });
}

static void a_block_is_released_before_a_wait_for_it_ends(void) {
    dispatch_queue_t queue = dispatch_queue_create(NULL, DISPATCH_QUEUE_CONCURRENT);
    dispatch_group_t group = dispatch_group_create();
    for (int i = 0; i < 200; i++) {
        __weak id watched;
        @autoreleasepool {
            id held = [NSObject new];
            watched = held;
            dispatch_group_async(group, queue, ^{ CHECK(held); });
        }
        i % 2 ? (void)dispatch_group_wait(group, DISPATCH_TIME_FOREVER) : dispatch_barrier_sync(queue, ^{});
        CHECK(!watched);
    }
}

static void waiting(void) {
    __weak id watched;
    @autoreleasepool {
        dispatch_semaphore_t spare = dispatch_semaphore_create(1);
        watched = spare;
        CHECK(dispatch_semaphore_wait(spare, DISPATCH_TIME_NOW) == 0);
        CHECK(dispatch_semaphore_wait(spare, dispatch_time(DISPATCH_TIME_NOW, NSEC_PER_MSEC)) != 0);
    }
    CHECK(!watched);
    dispatch_semaphore_t done = dispatch_semaphore_create(0);
    dispatch_queue_t global = dispatch_get_global_queue(QOS_CLASS_DEFAULT, 0);
    dispatch_after(dispatch_time(DISPATCH_TIME_NOW, 3600 * NSEC_PER_SEC), global, ^{ CHECK(false); });
    dispatch_after(dispatch_time(DISPATCH_TIME_NOW, NSEC_PER_MSEC), global, ^{ dispatch_semaphore_signal(done); });
    CHECK(dispatch_semaphore_wait(done, DISPATCH_TIME_FOREVER) == 0);
}

int main(void) {
    @autoreleasepool {
        serial();
        readers_and_writers();
        a_full_queue_still_takes_synchronous_calls();
        a_block_is_released_before_a_wait_for_it_ends();
        waiting();
    }
    __block int steps = 0;
    dispatch_group_t group = dispatch_group_create();
    dispatch_group_async(group, dispatch_get_global_queue(0, 0), ^{
        dispatch_sync(dispatch_get_main_queue(), ^{ steps += NSThread.isMainThread; });
    });
    dispatch_group_notify(group, dispatch_get_main_queue(), ^{ exit(steps != 1); });
    dispatch_main();
}
#else
int main(void) { CHECK(dispatch_get_global_queue(0, 0)); }
#endif
