// Sets.
#pragma once

#include <Foundation/NSEnumerator.h>

NS_ASSUME_NONNULL_BEGIN

/// A subclass supplies -count, -member: and -objectEnumerator.
@interface NSSet<__covariant ObjectType> : NSObject <NSCopying, NSMutableCopying, NSFastEnumeration>

@property (readonly) NSUInteger count;
- (nullable ObjectType)member:(nullable ObjectType)object;
- (NSEnumerator<ObjectType> *)objectEnumerator;

+ (instancetype)set;
+ (instancetype)setWithObject:(ObjectType)object;
+ (instancetype)setWithObjects:(nullable ObjectType)first, ... NS_REQUIRES_NIL_TERMINATION;
+ (instancetype)setWithObjects:(const ObjectType _Nonnull[_Nullable])objects count:(NSUInteger)count;
+ (instancetype)setWithArray:(nullable NSArray<ObjectType> *)array;
+ (instancetype)setWithSet:(nullable NSSet<ObjectType> *)other;
- (instancetype)init;
- (instancetype)initWithObjects:(nullable ObjectType)first, ... NS_REQUIRES_NIL_TERMINATION;
- (instancetype)initWithObjects:(const ObjectType _Nonnull[_Nullable])objects count:(NSUInteger)count;
- (instancetype)initWithArray:(nullable NSArray<ObjectType> *)array;
- (instancetype)initWithSet:(nullable NSSet<ObjectType> *)other;
- (instancetype)initWithSet:(nullable NSSet<ObjectType> *)other copyItems:(BOOL)copies;

@property (readonly, copy) NSArray<ObjectType> *allObjects;
- (nullable ObjectType)anyObject;
- (BOOL)containsObject:(nullable ObjectType)object;
- (BOOL)intersectsSet:(nullable NSSet<ObjectType> *)other;
- (BOOL)isSubsetOfSet:(nullable NSSet<ObjectType> *)other;
- (BOOL)isEqualToSet:(nullable NSSet<ObjectType> *)other;
- (NSString *)descriptionWithLocale:(nullable id)locale;
- (NSString *)descriptionWithLocale:(nullable id)locale indent:(NSUInteger)level;

- (NSSet<ObjectType> *)setByAddingObject:(ObjectType)object;
- (NSSet<ObjectType> *)setByAddingObjectsFromSet:(nullable NSSet<ObjectType> *)other;
- (NSSet<ObjectType> *)setByAddingObjectsFromArray:(nullable NSArray<ObjectType> *)array;
- (NSSet<ObjectType> *)objectsPassingTest:(BOOL(NS_NOESCAPE ^)(ObjectType object, BOOL *stop))test;
- (NSSet<ObjectType> *)objectsWithOptions:(NSEnumerationOptions)options
                              passingTest:(BOOL(NS_NOESCAPE ^)(ObjectType object, BOOL *stop))test;

- (void)enumerateObjectsUsingBlock:(void(NS_NOESCAPE ^)(ObjectType object, BOOL *stop))block;
- (void)enumerateObjectsWithOptions:(NSEnumerationOptions)options
                         usingBlock:(void(NS_NOESCAPE ^)(ObjectType object, BOOL *stop))block;
- (void)makeObjectsPerformSelector:(SEL)selector;
- (void)makeObjectsPerformSelector:(SEL)selector withObject:(nullable id)argument;

@end

/// A subclass also supplies -addObject: and -removeObject:.
@interface NSMutableSet<ObjectType> : NSSet<ObjectType>

+ (instancetype)setWithCapacity:(NSUInteger)capacity;
- (instancetype)initWithCapacity:(NSUInteger)capacity;

- (void)addObject:(ObjectType)object;
- (void)addObjectsFromArray:(nullable NSArray<ObjectType> *)array;
- (void)removeObject:(ObjectType)object;
- (void)removeAllObjects;
- (void)unionSet:(nullable NSSet<ObjectType> *)other;
- (void)minusSet:(nullable NSSet<ObjectType> *)other;
- (void)intersectSet:(nullable NSSet<ObjectType> *)other;
- (void)setSet:(nullable NSSet<ObjectType> *)other;

@end

/// An object stays until it has been removed as often as it was added.
@interface NSCountedSet<ObjectType> : NSMutableSet<ObjectType>
- (NSUInteger)countForObject:(nullable ObjectType)object;
@end

NS_ASSUME_NONNULL_END
