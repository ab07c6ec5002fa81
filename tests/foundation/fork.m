// flags: -fobjc-arc
// The child of a fork can use whatever other threads were using.
#import "raises.h"
#include <stdatomic.h>
#include <sys/wait.h>

static NSCache *cache;
static atomic_bool is_over;

static void in_child(void (^work)(void)) {
    pid_t child = fork();
    if (child == 0) {
        alarm(60);
        work();
        _exit(0);
    }
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
}

static void use_shared_state(void) {
    @autoreleasepool {
        NSNotificationCenter *center = NSNotificationCenter.defaultCenter;
        [center removeObserver:[center addObserverForName:@"a" object:nil queue:nil usingBlock:^(id note) {}]];
        [cache setObject:@1 forKey:@2];
        CHECK([NSMethodSignature signatureWithObjCTypes:"v@:"] && NSDate.date.description);
    }
}

static void busy_threads(void) {
    cache = [NSCache new];
    NSOperationQueue *queue = [NSOperationQueue new];
    queue.maxConcurrentOperationCount = 3;
    use_shared_state();
    NSConditionLock *started = [[NSConditionLock alloc] initWithCondition:0];
    for (int i = 0; i < 3; i++)
        [queue addOperationWithBlock:^{
            [started lock];
            [started unlockWithCondition:started.condition + 1];
            while (!is_over) use_shared_state();
        }];
    [started lockWhenCondition:3];
    [started unlock];
    for (int i = 0; i < 100; i++) in_child(^{ use_shared_state(); });
    // Neither ThreadSanitizer nor qemu-user, which RUNNER names, lets this child start a thread.
    if (!__has_feature(thread_sanitizer) && !getenv("RUNNER"))
        in_child(^{
            __block int ran = 0;
            [queue addOperationWithBlock:^{ ran = 1; }];
            [queue waitUntilAllOperationsAreFinished];
            CHECK(ran);
        });
    is_over = true;
    [queue waitUntilAllOperationsAreFinished];
}

static void work_that_was_to_be_done_once(void) {
    static dispatch_once_t once;
    NSConditionLock *step = [[NSConditionLock alloc] initWithCondition:0];
    [NSThread detachNewThreadWithBlock:^{
        dispatch_once(&once, ^{
            [step lock];
            [step unlockWithCondition:1];
            [step lockWhenCondition:2];
            [step unlock];
        });
    }];
    [step lockWhenCondition:1];
    in_child(^{
        __block int ran = 0;
        dispatch_once(&once, ^{ ran = 1; });
        CHECK(ran);
    });
    [step unlockWithCondition:2];
    dispatch_once(&once, ^{ CHECK(false); });
}

static void an_identifier_is_the_same_in_both(void) {
    NSUUID *identifier = [NSUUID UUID];
    int ends[2];
    unsigned char theirs[16];
    CHECK(pipe(ends) == 0);
    int writer = ends[1];
    in_child(^{
        unsigned char bytes[16];
        [identifier getUUIDBytes:bytes];
        CHECK(write(writer, bytes, 16) == 16);
    });
    CHECK(read(ends[0], theirs, 16) == 16 && [identifier isEqual:[[NSUUID alloc] initWithUUIDBytes:theirs]]);
}

int main(void) {
    @autoreleasepool {
        an_identifier_is_the_same_in_both();
        busy_threads();
        work_that_was_to_be_done_once();
    }
}
