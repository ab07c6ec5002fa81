// Manual counting, which the file's name asks for. It holds only a category.
#import "Tally.h"
#include "square.h"

@implementation Tally (Making)

+ (instancetype)tallyOfSquaresUpTo:(int)last {
    Tally *tally = [[self new] autorelease];
    for (int number = 1; number <= last; number++)
        [tally add:square(number)];
    return tally;
}

@end
