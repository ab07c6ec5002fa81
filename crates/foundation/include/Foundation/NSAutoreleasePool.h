// Pools as objects, for manual counting. They nest with @autoreleasepool.
#pragma once

#include <Foundation/NSObject.h>

NS_ASSUME_NONNULL_BEGIN

NS_AUTOMATED_REFCOUNT_UNAVAILABLE
@interface NSAutoreleasePool : NSObject

/// Both add to the thread's innermost pool.
+ (void)addObject:(id)object;
- (void)addObject:(id)object;

/// Ends this pool and those inside it, as -release does.
- (void)drain;

@end

NS_ASSUME_NONNULL_END
