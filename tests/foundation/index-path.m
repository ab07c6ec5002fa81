// flags: -fobjc-arc
#import "text.h"

int main(void) {
    @autoreleasepool {
        NSIndexPath *one = [NSIndexPath indexPathWithIndex:1], *deep = [one indexPathByAddingIndex:7];
        NSUInteger indexes[2];
        [deep getIndexes:indexes range:NSMakeRange(0, 2)];
        CHECK(@{deep : @1}[[NSIndexPath indexPathWithIndexes:indexes length:2]]);
        CHECK([deep indexAtPosition:1] == 7 && [deep indexAtPosition:2] == NSNotFound);
        CHECK([one compare:deep] == NSOrderedAscending && [[deep indexPathByRemovingLastIndex] isEqual:one]);
        CHECK([[NSIndexPath new] indexPathByRemovingLastIndex].length == 0);
        CHECK([deep.description hasSuffix:@"{length = 2, path = 1 - 7}"]);
        CHECK_RAISES(NSRangeException, "{1, 2}", [deep getIndexes:indexes range:NSMakeRange(1, 2)]);
    }
}
