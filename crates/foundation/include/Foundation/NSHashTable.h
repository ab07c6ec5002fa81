// Sets that can hold weak references or plain pointers.
#pragma once

#include <Foundation/NSEnumerator.h>
#include <Foundation/NSPointerFunctions.h>

@class NSSet<__covariant ObjectType>;

NS_ASSUME_NONNULL_BEGIN

typedef NSUInteger NSHashTableOptions;
static const NSPointerFunctionsOptions NSHashTableStrongMemory = NSPointerFunctionsStrongMemory;
static const NSPointerFunctionsOptions NSHashTableWeakMemory = NSPointerFunctionsWeakMemory;
static const NSPointerFunctionsOptions NSHashTableCopyIn = NSPointerFunctionsCopyIn;
static const NSPointerFunctionsOptions NSHashTableObjectPointerPersonality = NSPointerFunctionsObjectPointerPersonality;

@interface NSHashTable<ObjectType> : NSObject <NSCopying, NSFastEnumeration>

+ (NSHashTable<ObjectType> *)weakObjectsHashTable;
+ (NSHashTable<ObjectType> *)hashTableWithOptions:(NSPointerFunctionsOptions)options;
- (instancetype)initWithOptions:(NSPointerFunctionsOptions)options capacity:(NSUInteger)capacity;

/// Only live members count, so a weak table looks at each.
@property (readonly) NSUInteger count;
- (nullable ObjectType)member:(nullable ObjectType)object;
- (BOOL)containsObject:(nullable ObjectType)object;
@property (readonly, nullable) ObjectType anyObject;
@property (readonly, copy) NSArray<ObjectType> *allObjects;
@property (readonly, copy) NSSet<ObjectType> *setRepresentation;
- (NSEnumerator<ObjectType> *)objectEnumerator;
- (BOOL)intersectsHashTable:(nullable NSHashTable<ObjectType> *)other;
- (BOOL)isSubsetOfHashTable:(nullable NSHashTable<ObjectType> *)other;
- (BOOL)isEqualToHashTable:(nullable NSHashTable<ObjectType> *)other;

- (void)addObject:(nullable ObjectType)object;
- (void)removeObject:(nullable ObjectType)object;
- (void)removeAllObjects;
- (void)unionHashTable:(nullable NSHashTable<ObjectType> *)other;
- (void)minusHashTable:(nullable NSHashTable<ObjectType> *)other;
- (void)intersectHashTable:(nullable NSHashTable<ObjectType> *)other;

@end

NS_ASSUME_NONNULL_END
