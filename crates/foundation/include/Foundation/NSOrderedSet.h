// Sets whose members are in an order.
#pragma once

#include <Foundation/NSEnumerator.h>
#include <Foundation/NSRange.h>

@class NSIndexSet, NSSet<__covariant ObjectType>;

NS_ASSUME_NONNULL_BEGIN

@interface NSOrderedSet<__covariant ObjectType> : NSObject <NSCopying, NSMutableCopying, NSFastEnumeration>

+ (instancetype)orderedSet;
+ (instancetype)orderedSetWithObject:(ObjectType)object;
+ (instancetype)orderedSetWithObjects:(nullable ObjectType)first, ... NS_REQUIRES_NIL_TERMINATION;
+ (instancetype)orderedSetWithObjects:(const ObjectType _Nonnull[_Nullable])objects count:(NSUInteger)count;
+ (instancetype)orderedSetWithArray:(nullable NSArray<ObjectType> *)array;
+ (instancetype)orderedSetWithSet:(nullable NSSet<ObjectType> *)other;
+ (instancetype)orderedSetWithOrderedSet:(nullable NSOrderedSet<ObjectType> *)other;
- (instancetype)initWithObject:(ObjectType)object;
- (instancetype)initWithObjects:(nullable ObjectType)first, ... NS_REQUIRES_NIL_TERMINATION;
- (instancetype)initWithObjects:(const ObjectType _Nonnull[_Nullable])objects count:(NSUInteger)count;
- (instancetype)initWithArray:(nullable NSArray<ObjectType> *)array;
- (instancetype)initWithSet:(nullable NSSet<ObjectType> *)other;
- (instancetype)initWithOrderedSet:(nullable NSOrderedSet<ObjectType> *)other;

@property (readonly) NSUInteger count;
- (ObjectType)objectAtIndex:(NSUInteger)index;
- (ObjectType)objectAtIndexedSubscript:(NSUInteger)index;
- (NSArray<ObjectType> *)objectsAtIndexes:(NSIndexSet *)indexes;
@property (readonly, nullable) ObjectType firstObject;
@property (readonly, nullable) ObjectType lastObject;

/// These are copies. They do not follow later changes.
@property (readonly, strong) NSArray<ObjectType> *array;
@property (readonly, strong) NSSet<ObjectType> *set;
@property (readonly, copy) NSOrderedSet<ObjectType> *reversedOrderedSet;
- (NSArray<ObjectType> *)sortedArrayUsingComparator:(NSComparator NS_NOESCAPE)comparator;

- (BOOL)containsObject:(nullable ObjectType)object;
- (NSUInteger)indexOfObject:(nullable ObjectType)object;
- (NSUInteger)indexOfObjectPassingTest:(BOOL(NS_NOESCAPE ^)(ObjectType object, NSUInteger index, BOOL *stop))test;
- (NSIndexSet *)indexesOfObjectsPassingTest:(BOOL(NS_NOESCAPE ^)(ObjectType object, NSUInteger index, BOOL *stop))test;
- (BOOL)isEqualToOrderedSet:(nullable NSOrderedSet<ObjectType> *)other;
- (BOOL)intersectsSet:(nullable NSSet<ObjectType> *)other;
- (BOOL)intersectsOrderedSet:(nullable NSOrderedSet<ObjectType> *)other;
- (BOOL)isSubsetOfSet:(nullable NSSet<ObjectType> *)other;
- (BOOL)isSubsetOfOrderedSet:(nullable NSOrderedSet<ObjectType> *)other;
- (NSString *)descriptionWithLocale:(nullable id)locale;
- (NSString *)descriptionWithLocale:(nullable id)locale indent:(NSUInteger)level;

- (NSEnumerator<ObjectType> *)objectEnumerator;
- (NSEnumerator<ObjectType> *)reverseObjectEnumerator;
- (void)enumerateObjectsUsingBlock:(void(NS_NOESCAPE ^)(ObjectType object, NSUInteger index, BOOL *stop))block;
- (void)enumerateObjectsWithOptions:(NSEnumerationOptions)options
                         usingBlock:(void(NS_NOESCAPE ^)(ObjectType object, NSUInteger index, BOOL *stop))block;

@end

@interface NSMutableOrderedSet<ObjectType> : NSOrderedSet<ObjectType>

+ (instancetype)orderedSetWithCapacity:(NSUInteger)capacity;
- (instancetype)initWithCapacity:(NSUInteger)capacity;

/// An object that is already in the set stays where it is.
- (void)addObject:(ObjectType)object;
- (void)addObjectsFromArray:(nullable NSArray<ObjectType> *)array;
- (void)insertObject:(ObjectType)object atIndex:(NSUInteger)index;
- (void)replaceObjectAtIndex:(NSUInteger)index withObject:(ObjectType)object;
- (void)setObject:(ObjectType)object atIndex:(NSUInteger)index;
- (void)setObject:(ObjectType)object atIndexedSubscript:(NSUInteger)index;

- (void)exchangeObjectAtIndex:(NSUInteger)first withObjectAtIndex:(NSUInteger)second;
- (void)moveObjectsAtIndexes:(NSIndexSet *)indexes toIndex:(NSUInteger)index;
- (void)sortUsingComparator:(NSComparator NS_NOESCAPE)comparator;

- (void)removeObject:(nullable ObjectType)object;
- (void)removeObjectAtIndex:(NSUInteger)index;
- (void)removeObjectsAtIndexes:(NSIndexSet *)indexes;
- (void)removeObjectsInRange:(NSRange)range;
- (void)removeObjectsInArray:(nullable NSArray<ObjectType> *)array;
- (void)removeAllObjects;

- (void)unionSet:(nullable NSSet<ObjectType> *)other;
- (void)unionOrderedSet:(nullable NSOrderedSet<ObjectType> *)other;
- (void)minusSet:(nullable NSSet<ObjectType> *)other;
- (void)minusOrderedSet:(nullable NSOrderedSet<ObjectType> *)other;
- (void)intersectSet:(nullable NSSet<ObjectType> *)other;
- (void)intersectOrderedSet:(nullable NSOrderedSet<ObjectType> *)other;

@end

NS_ASSUME_NONNULL_END
