// flags: -fobjc-arc
#import "raises.h"

static void serial_queues_keep_order(void) {
    NSOperationQueue *queue = [NSOperationQueue new];
    NSMutableArray *seen = [NSMutableArray array];
    queue.maxConcurrentOperationCount = 1;
    for (int i = 0; i < 500; i++)
        [queue addOperationWithBlock:^{
            CHECK(NSOperationQueue.currentQueue == queue && !NSThread.isMainThread);
            [seen addObject:@(i)];
        }];
    [queue waitUntilAllOperationsAreFinished];
    for (int i = 0; i < 500; i++) CHECK([seen[i] intValue] == i);
}

static void operations_can_wait_for_one_another(void) {
    NSOperationQueue *queue = [NSOperationQueue new];
    NSConditionLock *turn = [[NSConditionLock alloc] initWithCondition:0];
    for (int i = 7; i >= 0; i--)
        [queue addOperationWithBlock:^{
            [turn lockWhenCondition:i];
            [turn unlockWithCondition:i + 1];
        }];
    [queue waitUntilAllOperationsAreFinished];
    CHECK(turn.condition == 8 && queue.maxConcurrentOperationCount == NSOperationQueueDefaultMaxConcurrentOperationCount);
}

static void suspending_and_cancelling(void) {
    NSOperationQueue *queue = [NSOperationQueue new];
    __block int ran = 0;
    __weak id watched;
    queue.suspended = YES;
    [queue addOperationWithBlock:^{ ran += 1; }];
    [queue cancelAllOperations];
    @autoreleasepool {
        id held = [NSObject new];
        watched = held;
        [queue addOperationWithBlock:^{ ran += held ? 10 : 0; }];
    }
    CHECK(queue.operationCount == 2 && watched && ran == 0);
    queue.suspended = NO;
    [queue waitUntilAllOperationsAreFinished];
    CHECK(ran == 10 && !watched);
    CHECK_RAISES(NSInvalidArgumentException, "-2", queue.maxConcurrentOperationCount = -2);
}

static void observers_run_on_their_queue(void) {
    NSNotificationCenter *center = NSNotificationCenter.defaultCenter;
    NSOperationQueue *mainQueue = NSOperationQueue.mainQueue;
    __block int heard = 0, done = 0;
    id token = [center addObserverForName:@"a" object:nil queue:mainQueue usingBlock:^(NSNotification *note) {
        heard += NSThread.isMainThread;
    }];
    [center postNotificationName:@"a" object:nil];
    CHECK(heard == 1);
    [[NSOperationQueue new] addOperationWithBlock:^{
        [center postNotificationName:@"a" object:nil];
        CHECK(heard == 2);
        [mainQueue addOperationWithBlock:^{ done = NSThread.isMainThread; }];
    }];
    while (!done) [NSRunLoop.mainRunLoop runMode:NSDefaultRunLoopMode beforeDate:NSDate.distantFuture];
    [center removeObserver:token];

    [mainQueue addOperationWithBlock:^{}];
    CHECK_RAISES(NSInternalInconsistencyException, "for ever", [mainQueue waitUntilAllOperationsAreFinished]);
}

int main(void) {
    @autoreleasepool {
        serial_queues_keep_order();
        operations_can_wait_for_one_another();
        suspending_and_cancelling();
        observers_run_on_their_queue();
    }
}
