// The main run loop serves libdispatch's main queue, and the built-in dispatch_once suits libdispatch's header.
#import <Foundation/Foundation.h>
#import "check.h"

int main(void) {
    @autoreleasepool {
        __block int steps = 0;
        static dispatch_once_t once;
        for (int i = 0; i < 2; i++) dispatch_once(&once, ^{ steps++; });
        dispatch_async(dispatch_get_main_queue(), ^{ steps++; });
        CHECK([NSRunLoop.mainRunLoop runMode:NSDefaultRunLoopMode beforeDate:NSDate.distantFuture] && steps == 2);

        dispatch_async(dispatch_get_global_queue(0, 0), ^{
            CHECK(!NSThread.isMainThread);
            for (int i = 0; i < 1000; i++) dispatch_sync(dispatch_get_main_queue(), ^{ steps += NSThread.isMainThread; });
            dispatch_after(dispatch_time(DISPATCH_TIME_NOW, NSEC_PER_MSEC), dispatch_get_main_queue(), ^{
                dispatch_async(dispatch_get_main_queue(), ^{ steps++, CFRunLoopStop(CFRunLoopGetMain()); });
                // The queue is serial, so a nested run leaves that block alone.
                [NSRunLoop.currentRunLoop runUntilDate:[NSDate dateWithTimeIntervalSinceNow:0.01]];
                CHECK(steps == 1002);
            });
        });
        CFRunLoopRun();
        CHECK(steps == 1003);
    }
}
