// Arrays that can hold weak references, plain pointers and NULL.
#pragma once

#include <Foundation/NSEnumerator.h>
#include <Foundation/NSPointerFunctions.h>

NS_ASSUME_NONNULL_BEGIN

@interface NSPointerArray : NSObject <NSCopying, NSFastEnumeration>

+ (NSPointerArray *)strongObjectsPointerArray;
+ (NSPointerArray *)weakObjectsPointerArray;
+ (NSPointerArray *)pointerArrayWithOptions:(NSPointerFunctionsOptions)options;
- (instancetype)initWithOptions:(NSPointerFunctionsOptions)options;

/// A weak member that dies leaves a NULL, which counts.
@property NSUInteger count;
- (nullable void *)pointerAtIndex:(NSUInteger)index;
@property (readonly, copy) NSArray *allObjects;

- (void)addPointer:(nullable void *)pointer;
- (void)insertPointer:(nullable void *)pointer atIndex:(NSUInteger)index;
- (void)replacePointerAtIndex:(NSUInteger)index withPointer:(nullable void *)pointer;
- (void)removePointerAtIndex:(NSUInteger)index;
/// Removes every NULL.
- (void)compact;

@end

NS_ASSUME_NONNULL_END
