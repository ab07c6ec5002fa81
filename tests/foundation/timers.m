// flags: -fobjc-arc
#import "raises.h"

static NSMutableArray *events;

@interface Recorder : NSObject
@end

@implementation Recorder
- (void)note:(id)event { [events addObject:event ?: @"nil"]; }
- (void)tick:(NSTimer *)timer { [events addObject:timer.userInfo]; }
@end

static NSTimer *after(NSTimeInterval seconds, BOOL repeats, void (^block)(NSTimer *)) {
    return [NSTimer scheduledTimerWithTimeInterval:seconds repeats:repeats block:block];
}

static BOOL ranAndSaw(NSArray *expected) {
    [NSRunLoop.currentRunLoop run];
    BOOL same = [events isEqual:expected];
    [events removeAllObjects];
    return same;
}

static NSTimer *onDate(NSDate *date, NSString *event, NSRunLoopMode mode) {
    NSTimer *timer = [[NSTimer alloc] initWithFireDate:date interval:0 target:[Recorder new]
                                              selector:@selector(tick:) userInfo:event repeats:NO];
    [NSRunLoop.currentRunLoop addTimer:timer forMode:mode];
    return timer;
}

static void firesByDateAndNeverEarly(void) {
    NSDate *soon = [NSDate dateWithTimeIntervalSinceNow:0.02];
    onDate(soon, @"b", NSRunLoopCommonModes);
    CHECK([onDate(soon, @"c", NSDefaultRunLoopMode).fireDate isEqual:soon]);
    onDate(NSDate.distantFuture, @"a", NSDefaultRunLoopMode).fireDate = NSDate.distantPast;
    [onDate(soon, @"never", NSDefaultRunLoopMode) invalidate];
    CHECK(ranAndSaw(@[ @"a", @"b", @"c" ]));
    CHECK(soon.timeIntervalSinceNow <= 0);
}

static void keepsToItsModes(void) {
    NSRunLoop *loop = NSRunLoop.currentRunLoop;
    onDate(NSDate.date, @"private", @"mine");
    [loop addTimer:onDate(NSDate.date, @"both", @"mine") forMode:NSDefaultRunLoopMode];
    CHECK(ranAndSaw(@[ @"both" ]));
    [loop performInModes:@[ @"mine" ] block:^{ [events addObject:loop.currentMode]; }];
    CHECK([loop runMode:@"mine" beforeDate:NSDate.distantFuture]);
    CHECK(![loop runMode:@"mine" beforeDate:NSDate.distantFuture]);
    CHECK(loop.currentMode == nil && [loop limitDateForMode:@"mine"] == nil);
    CHECK(ranAndSaw(@[ @"mine", @"private" ]));
}

static void firesByHand(void) {
    __block int count = 0;
    NSTimer *once = after(1000, NO, ^(NSTimer *timer) { CHECK(timer.valid); count++; });
    NSTimer *repeating = after(1000, YES, ^(NSTimer *timer) { count += 10; });
    for (int i = 0; i < 2; i++) [once fire], [repeating fire];
    CHECK(count == 21 && !once.valid && once.timeInterval == 0 && repeating.timeInterval == 1000);
    CHECK([[NSRunLoop.currentRunLoop limitDateForMode:NSDefaultRunLoopMode] isEqual:repeating.fireDate]);
    [repeating invalidate];
}

static void resumesFromAPastDate(void) {
    __block int count = 0;
    NSTimer *paused = after(1000, YES, ^(NSTimer *timer) {
        if (++count == 1) timer.fireDate = NSDate.date;
        else CFRunLoopStop(CFRunLoopGetCurrent());
    });
    paused.fireDate = NSDate.distantFuture;
    paused.fireDate = NSDate.distantPast;
    CFRunLoopRun();
    CHECK(count == 2 && fabs(paused.fireDate.timeIntervalSinceNow - 1000) < 100);
    [paused invalidate];
}

static void survivesNestingAndExceptions(void) {
    __block int count = 0, depth = 0;
    after(0, YES, ^(NSTimer *timer) {
        CHECK(++depth == 1);
        [NSRunLoop.currentRunLoop runUntilDate:[NSDate dateWithTimeIntervalSinceNow:0.002]];
        depth--;
        if (++count == 1) [NSException raise:@"Tick" format:@"thrown"];
        if (count == 2) CFRunLoopStop(CFRunLoopGetCurrent());
        if (count == 3) [timer invalidate];
    });
    CHECK_RAISES(@"Tick", "thrown", [NSRunLoop.currentRunLoop run]);
    CHECK(NSRunLoop.currentRunLoop.currentMode == nil);
    CHECK(CFRunLoopRunInMode(kCFRunLoopDefaultMode, 1000, false) == kCFRunLoopRunStopped && count == 2);
    CFRunLoopRun();
    CHECK(count == 3);
}

static void delaysAndCancels(void) {
    __weak Recorder *weak;
    @autoreleasepool {
        Recorder *kept = [Recorder new], *cancelled = [Recorder new];
        for (id event in @[ @"one", @"a long cancelled argument", @"two" ]) {
            [kept performSelector:@selector(note:) withObject:event afterDelay:0];
            [cancelled performSelector:@selector(note:) withObject:event afterDelay:0];
        }
        [kept performSelector:@selector(note:) withObject:nil afterDelay:0.001];
        id equal = [NSString stringWithFormat:@"a long %s argument", "cancelled"];
        [NSObject cancelPreviousPerformRequestsWithTarget:kept selector:@selector(note:) object:equal];
        [NSObject cancelPreviousPerformRequestsWithTarget:kept selector:@selector(tick:) object:nil];
        [NSObject cancelPreviousPerformRequestsWithTarget:cancelled];
        weak = kept;
    }
    @autoreleasepool { CHECK(weak != nil && events.count == 0); }
    CHECK(ranAndSaw(@[ @"one", @"two", @"nil" ]) && weak == nil);
}

static void holdsManyTimers(void) {
    __block int count = 0;
    for (int i = 0; i < 20000; i++) {
        NSTimer *doomed = after(1000 + i, YES, ^(NSTimer *timer) { CHECK(false); });
        after(i % 7 * 0.001, NO, ^(NSTimer *timer) { count++, [doomed invalidate]; });
    }
    CHECK(ranAndSaw(@[]) && count == 20000);
}

static void sleepsWhileItWaits(void) {
    NSTimer *distant = after(1000, NO, ^(NSTimer *timer) {});
    NSDate *limit = [NSDate dateWithTimeIntervalSinceNow:0.2];
    clock_t start = clock();
    [NSRunLoop.currentRunLoop runUntilDate:limit];
    CHECK(limit.timeIntervalSinceNow <= 0 && clock() - start < CLOCKS_PER_SEC / 20);
    [distant invalidate];
}

int main(void) {
    @autoreleasepool {
        events = [NSMutableArray array];
        CHECK(NSRunLoop.currentRunLoop == NSRunLoop.mainRunLoop);
        firesByDateAndNeverEarly();
        keepsToItsModes();
        firesByHand();
        resumesFromAPastDate();
        survivesNestingAndExceptions();
        delaysAndCancels();
        holdsManyTimers();
        sleepsWhileItWaits();
    }
}
