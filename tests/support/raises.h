#pragma once

#import <Foundation/Foundation.h>
#import "check.h"

/// Checks that the statement raises the exception `expected`, with `text` in its reason.
#define CHECK_RAISES(expected, text, ...)                                \
    do {                                                                 \
        NSException *raised = nil;                                       \
        @try {                                                           \
            __VA_ARGS__;                                                 \
        } @catch (NSException *exception) {                              \
            raised = exception;                                          \
        }                                                                \
        CHECK([raised.name isEqual:expected]);                           \
        CHECK(strstr(raised.reason.UTF8String, text) != NULL);           \
    } while (0)
