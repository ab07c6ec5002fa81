#import <Foundation/Foundation.h>

/// Collects numbers.
@interface Tally : NSObject
- (void)add:(int)number;
- (int)median;
@end

@interface Tally (Making)
+ (instancetype)tallyOfSquaresUpTo:(int)last;
@end
