// flags: -fobjc-arc
#import "text.h"

/// It finishes when it is told to, long after -start has returned.
@interface Download : NSOperation
@property (atomic) int step;
@property NSConditionLock *started;
@end

@implementation Download
- (BOOL)isAsynchronous { return YES; }
- (BOOL)isExecuting { return self.step == 1; }
- (BOOL)isFinished { return self.step == 2; }
- (void)start {
    self.step = 1;
    [self.started lock];
    [self.started unlockWithCondition:1];
}
- (void)finish {
    [self willChangeValueForKey:@"isFinished"];
    self.step = 2;
    [self didChangeValueForKey:@"isFinished"];
}
@end

static NSMutableString *trail;

static NSBlockOperation *noting(NSString *letter) {
    return [NSBlockOperation blockOperationWithBlock:^{
        @synchronized(trail) { [trail appendString:letter]; }
    }];
}

static NSOperationQueue *serial_queue(void) {
    NSOperationQueue *queue = [NSOperationQueue new];
    queue.maxConcurrentOperationCount = 1;
    trail = [NSMutableString string];
    return queue;
}

static void order(void) {
    NSOperationQueue *queue = serial_queue();
    NSOperation *a = noting(@"a"), *b = noting(@"b"), *c = noting(@"c"), *d = noting(@"d"), *never = noting(@"!");
    [a addDependency:b];
    [a addDependency:b];
    [a addDependency:never];
    [d addDependency:never];
    [a removeDependency:never];
    CHECK([a.dependencies isEqual:@[ b ]] && !a.ready && b.ready);
    CHECK_RAISES(NSInvalidArgumentException, "not yet ready", [a start]);
    queue.suspended = YES;
    [queue addOperations:@[ a, b, c, d ] waitUntilFinished:NO];
    CHECK_RAISES(NSInvalidArgumentException, "already enqueued", [queue addOperation:a]);
    c.queuePriority = 5;
    d.completionBlock = ^{ [trail appendString:@"."]; };
    [d cancel];
    CHECK(c.queuePriority == NSOperationQueuePriorityHigh && [queue.operations isEqual:@[ a, b, c, d ]]);
    queue.suspended = NO;
    [queue waitUntilAllOperationsAreFinished];
    CHECK_TEXT(@"cba.", trail);
    CHECK(d.cancelled && d.finished && !d.completionBlock && !a.cancelled && !a.executing);
    CHECK_RAISES(NSInvalidArgumentException, "finished", [queue addOperation:a]);
}

static void an_asynchronous_operation_keeps_its_slot(void) {
    NSOperationQueue *queue = serial_queue();
    Download *download = [Download new];
    NSOperation *next = noting(@"n");
    download.started = [[NSConditionLock alloc] initWithCondition:0];
    [queue addOperations:@[ download, next ] waitUntilFinished:NO];
    [download.started lockWhenCondition:1];
    [download.started unlock];
    CHECK(queue.operationCount == 2 && !next.finished);
    // Only its operations keep the queue alive now.
    queue = nil;
    [download finish];
    [next waitUntilFinished];
    CHECK_TEXT(@"n", trail);
}

static void barriers_and_long_chains(void) {
    NSOperationQueue *queue = [NSOperationQueue new];
    trail = [NSMutableString string];
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 3; i++) [queue addOperation:noting(@"x")];
        [queue addBarrierBlock:^{ [trail appendString:@"|"]; }];
    }
    [queue waitUntilAllOperationsAreFinished];
    CHECK_TEXT(@"xxx|xxx|", trail);

    __block int next = 0;
    NSOperation *last;
    for (int i = 0; i < 500; i++) {
        NSOperation *link = [NSBlockOperation blockOperationWithBlock:^{ CHECK(next++ == i && !NSThread.isMainThread); }];
        if (last) [link addDependency:last];
        [queue addOperation:last = link];
    }
    [last waitUntilFinished];
    CHECK(next == 500);
    // Otherwise a worker may still be freeing the chain at exit.
    [queue waitUntilAllOperationsAreFinished];
}

static void without_a_queue(void) {
    trail = [NSMutableString string];
    NSBlockOperation *blocks = noting(@"1");
    [blocks addExecutionBlock:^{ [trail appendString:@"2"]; }];
    [blocks start];
    [[[NSInvocationOperation alloc] initWithTarget:trail selector:@selector(appendString:) object:@"3"] start];
    CHECK_TEXT(@"123", trail);
    CHECK(blocks.finished && blocks.executionBlocks.count == 2);
    CHECK_RAISES(NSInvalidArgumentException, "started", [blocks addExecutionBlock:^{}]);

    NSOperation *thrower = [NSBlockOperation blockOperationWithBlock:^{ (void)@[][0]; }];
    CHECK_RAISES(NSRangeException, "empty", [thrower start]);
    CHECK(thrower.finished);
}

int main(void) {
    @autoreleasepool {
        order();
        an_asynchronous_operation_keeps_its_slot();
        barriers_and_long_chains();
        without_a_queue();
    }
}
