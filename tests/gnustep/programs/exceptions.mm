// Base's exceptions reach C++ handlers, and C++ exceptions pass through Base.
#import <Foundation/Foundation.h>
#include "check.h"
#include <stdexcept>

int main() {
    int caught = 0;
    @autoreleasepool {
        try {
            [NSException raise:@"Trial" format:@"number %d", 1];
        } catch (NSException *exception) {
            caught += [exception.reason isEqual:@"number 1"];
        }
        try {
            [@[ @1, @2 ] enumerateObjectsUsingBlock:^(id, NSUInteger, BOOL *) { throw std::out_of_range("2"); }];
        } catch (const std::exception &error) {
            caught += *error.what() == '2';
        }
    }
    CHECK(caught == 2);
}
