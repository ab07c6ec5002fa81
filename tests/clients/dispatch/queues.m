// libdispatch copies, runs and releases ARC blocks with objarc's functions, on threads of its own.
#define _GNU_SOURCE
#include "root.h"
#include <dispatch/dispatch.h>
#include <dlfcn.h>

int main(void) {
    Dl_info blocks;
    CHECK(dladdr(dlsym(RTLD_DEFAULT, "_Block_copy"), &blocks) && !strstr(blocks.dli_fname, "BlocksRuntime"));

    dispatch_queue_t serial = dispatch_queue_create("serial", DISPATCH_QUEUE_SERIAL);
    dispatch_queue_t parallel = dispatch_get_global_queue(DISPATCH_QUEUE_PRIORITY_DEFAULT, 0);
    dispatch_group_t group = dispatch_group_create();
    __block int runs = 0;
    for (int turn = 0; turn < 10000; turn++) {
        Root *strong = [Root new];
        __weak Root *weak = strong;
        dispatch_group_async(group, parallel, ^{
            dispatch_group_async(group, serial, ^{ runs += weak == strong; });
        });
    }
    dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
    CHECK(runs == 10000);

    // libdispatch makes this block itself, and reads its layout.
    @autoreleasepool {
        Root *captured = [Root new];
        dispatch_block_t item = dispatch_block_create(0, ^{ runs += captured != nil; });
        dispatch_async(serial, item);
        dispatch_block_wait(item, DISPATCH_TIME_FOREVER);
    }
    CHECK(runs == 10001);

    // A worker releases its block a moment after it reports the end. The alarm turns a leak into a failure.
    alarm(60);
    while (live_objects() != 0)
        usleep(1000);
    puts("10001 blocks ran and were freed");
}
