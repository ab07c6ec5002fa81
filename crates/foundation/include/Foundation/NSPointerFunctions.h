// How NSHashTable, NSMapTable and NSPointerArray hold and compare their members.
#pragma once

#include <Foundation/NSObjCRuntime.h>

NS_ASSUME_NONNULL_BEGIN

// The options are fields of several bits.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wflag-enum"

/// One kind of memory, one personality, and perhaps NSPointerFunctionsCopyIn.
typedef NS_OPTIONS(NSUInteger, NSPointerFunctionsOptions) {
    NSPointerFunctionsStrongMemory = 0,
    NSPointerFunctionsOpaqueMemory = 2,
    NSPointerFunctionsWeakMemory = 5,

    NSPointerFunctionsObjectPersonality = 0 << 8,
    NSPointerFunctionsOpaquePersonality = 1 << 8,
    NSPointerFunctionsObjectPointerPersonality = 2 << 8,
    NSPointerFunctionsCStringPersonality = 3 << 8,
    NSPointerFunctionsIntegerPersonality = 5 << 8,

    NSPointerFunctionsCopyIn = 1 << 16,
};

#pragma clang diagnostic pop

NS_ASSUME_NONNULL_END
