// flags: -fobjc-arc
// abort: uncaught exception 'Overdrawn', reason: 'short by 5'
// stderr: withdraw
// stderr: the handler saw Overdrawn
#import <Foundation/Foundation.h>

static void handler(NSException *exception) { NSLog(@"the handler saw %@", exception.name); }

__attribute__((noinline, disable_tail_calls)) void withdraw(int amount) {
    [NSException raise:@"Overdrawn" format:@"short by %d", amount];
}

int main(void) {
    NSSetUncaughtExceptionHandler(handler);
    withdraw(5);
}
