// flags: -fobjc-arc
#import "raises.h"
#include <pthread.h>
#include <sched.h>

static void join(NSThread *thread) {
    while (!thread.finished) sched_yield();
}

@interface Worker : NSThread
@property int calls;
@property BOOL hasReported;
@end

@implementation Worker
- (void)main {
    CHECK(NSThread.currentThread == self && !NSThread.isMainThread && self.executing);
    CHECK(![NSRunLoop.currentRunLoop runMode:@"empty" beforeDate:NSDate.distantFuture]);
    [NSRunLoop.currentRunLoop addPort:[NSMachPort port] forMode:NSDefaultRunLoopMode];
    while (!self.cancelled) CHECK([NSRunLoop.currentRunLoop runMode:NSDefaultRunLoopMode beforeDate:NSDate.distantFuture]);
    [self performSelectorOnMainThread:@selector(report) withObject:nil waitUntilDone:YES];
    CHECK(self.hasReported);
}
- (void)count:(NSNumber *)expected {
    CHECK(NSThread.currentThread == self && self.calls++ == expected.intValue);
}
- (void)report {
    self.hasReported = NSThread.isMainThread;
}
@end

static void callsCrossThreadsInOrder(void) {
    Worker *worker = [Worker new];
    worker.name = @"a worker with a long name";
    [worker start];
    CHECK_RAISES(NSInvalidArgumentException, "again", [worker start]);
    for (int i = 0; i < 1000; i++) {
        [worker performSelector:@selector(count:) onThread:worker withObject:@(i) waitUntilDone:i % 3 == 0];
    }
    CHECK(worker.calls == 1000);
    [worker performSelector:@selector(cancel) onThread:worker withObject:nil waitUntilDone:NO];
    while (!worker.hasReported) [NSRunLoop.mainRunLoop runMode:NSDefaultRunLoopMode beforeDate:NSDate.distantFuture];
    join(worker);
    CHECK(!worker.executing && NSThread.isMultiThreaded);
    CHECK_RAISES(NSDestinationInvalidException, "exited",
                 [worker performSelector:@selector(report) onThread:worker withObject:nil waitUntilDone:YES]);
}

static __weak id stored, captured, timed, foreign;

static void *holdThings(void *unused) {
    @autoreleasepool {
        foreign = NSThread.currentThread;
        stored = NSThread.currentThread.threadDictionary[@"key"] = [NSObject new];
        timed = [NSTimer scheduledTimerWithTimeInterval:1000 repeats:YES block:^(NSTimer *timer) {}];
    }
    @autoreleasepool { CHECK(foreign && stored && timed); }
    return NULL;
}

static void exitReleasesEverything(void) {
    pthread_t plain;
    pthread_create(&plain, NULL, holdThings, NULL);
    pthread_join(plain, NULL);
    CHECK(!foreign && !stored && !timed);

    __block int exits = 0;
    NSThread *thread;
    @autoreleasepool {
        id object = [NSObject new];
        thread = [[NSThread alloc] initWithBlock:^{
            captured = object;
            holdThings(NULL);
            [NSThread exit];
            CHECK(false);
        }];
    }
    [NSNotificationCenter.defaultCenter addObserverForName:NSThreadWillExitNotification object:thread queue:nil
                                                usingBlock:^(NSNotification *note) { exits += note.object == NSThread.currentThread; }];
    [thread start];
    join(thread);
    CHECK(exits == 1 && !captured && !stored && !timed);
}

static void onThreads(int count, void (^work)(int)) {
    NSConditionLock *finished = [[NSConditionLock alloc] initWithCondition:0];
    for (int i = 0; i < count; i++) {
        [NSThread detachNewThreadWithBlock:^{
            work(i);
            [finished lockWhenCondition:i];
            [finished unlockWithCondition:i + 1];
        }];
    }
    [finished lockWhenCondition:count];
    CHECK(![finished tryLock]);
    [finished unlock];
    CHECK(![finished lockWhenCondition:0 beforeDate:[NSDate dateWithTimeIntervalSinceNow:0.001]]);
    CHECK([finished tryLockWhenCondition:count]);
    [finished unlock];
}

static void locksExclude(void) {
    for (id<NSLocking> lock in @[ [NSLock new], [NSRecursiveLock new], [NSCondition new], [NSConditionLock new] ]) {
        __block volatile int total = 0;
        onThreads(4, ^(int index) {
            for (int i = 0; i < 2000; i++) [lock lock], total++, [lock unlock];
        });
        CHECK(total == 8000);
    }
    NSRecursiveLock *recursive = [NSRecursiveLock new];
    [recursive lock];
    CHECK([recursive tryLock]);
    [recursive unlock];
    onThreads(1, ^(int index) { CHECK(![recursive lockBeforeDate:[NSDate dateWithTimeIntervalSinceNow:0.001]]); });
    [recursive unlock];

    NSCondition *condition = [NSCondition new];
    __block int arrived = 0;
    onThreads(4, ^(int index) {
        [condition lock];
        if (++arrived == 4) [condition broadcast];
        while (arrived < 4) CHECK([condition waitUntilDate:NSDate.distantFuture]);
        [condition unlock];
    });
    [condition lock];
    CHECK(![condition waitUntilDate:NSDate.distantPast]);
    [condition unlock];
}

static void onceIsOnce(void) {
    static dispatch_once_t once, thrown;
    __block int runs = 0;
    onThreads(4, ^(int index) {
        dispatch_once(&once, ^{ [NSThread sleepForTimeInterval:0.01], runs++; });
        CHECK(runs == 1);
    });
    CHECK_RAISES(@"Once", "", dispatch_once(&thrown, ^{ [NSException raise:@"Once" format:@"no"]; }));
    dispatch_once(&thrown, ^{ runs++; });
    CHECK(runs == 2);
}

int main(void) {
    @autoreleasepool {
        CHECK(NSThread.isMainThread && NSThread.currentThread == NSThread.mainThread && !NSThread.isMultiThreaded);
        CHECK(strstr(NSThread.callStackSymbols.firstObject.UTF8String, "main"));
        callsCrossThreadsInOrder();
        exitReleasesEverything();
        locksExclude();
        onceIsOnce();
    }
}
