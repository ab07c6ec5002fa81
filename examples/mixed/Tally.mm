// Objective-C++ with ARC.
#import "Tally.h"
#include "median.hpp"

@implementation Tally {
    std::vector<int> _numbers;
}

- (void)add:(int)number {
    _numbers.push_back(number);
}

- (int)median {
    return median(_numbers);
}

@end
