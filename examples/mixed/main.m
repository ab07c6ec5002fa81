// Objective-C with ARC.
#import "Tally.h"
#include <stdio.h>

int main(void) {
    __weak Tally *watcher;
    @autoreleasepool {
        Tally *tally = [Tally tallyOfSquaresUpTo:5];
        watcher = tally;
        printf("median %d\n", [tally median]);
    }
    return watcher == nil ? 0 : 1;
}
