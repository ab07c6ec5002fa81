#pragma once

#import "raises.h"

/// Checks that the object's description is `expected`, and shows it if not.
#define CHECK_TEXT(expected, ...)                                                                         \
    do {                                                                                                  \
        NSString *actual = [(__VA_ARGS__) description];                                                   \
        if (![actual isEqualToString:expected]) fprintf(stderr, "got: %s\n", actual ? actual.UTF8String : "nil"); \
        CHECK([actual isEqualToString:expected]);                                                         \
    } while (0)

#define CHECK_RANGE(location, length, ...) CHECK(NSEqualRanges((__VA_ARGS__), NSMakeRange(location, length)))

static inline NSRange whole(NSString *string) { return NSMakeRange(0, string.length); }
