// Sorting by key paths. The sort is stable, a nil key means the object itself, and a nil value comes first.
#pragma once

#include <Foundation/NSArray.h>
#include <Foundation/NSOrderedSet.h>
#include <Foundation/NSSet.h>

NS_ASSUME_NONNULL_BEGIN

@interface NSSortDescriptor : NSObject <NSCopying>

+ (instancetype)sortDescriptorWithKey:(nullable NSString *)key ascending:(BOOL)ascends;
+ (instancetype)sortDescriptorWithKey:(nullable NSString *)key ascending:(BOOL)ascends selector:(nullable SEL)selector;
+ (instancetype)sortDescriptorWithKey:(nullable NSString *)key ascending:(BOOL)ascends comparator:(NSComparator)block;
- (instancetype)initWithKey:(nullable NSString *)key ascending:(BOOL)ascends;
- (instancetype)initWithKey:(nullable NSString *)key ascending:(BOOL)ascends selector:(nullable SEL)selector;
- (instancetype)initWithKey:(nullable NSString *)key ascending:(BOOL)ascends comparator:(NSComparator)block;

@property (readonly, copy, nullable) NSString *key;
@property (readonly) BOOL ascending;
@property (readonly, nullable) SEL selector;
@property (readonly, nullable) NSComparator comparator;
@property (readonly, retain) id reversedSortDescriptor;

- (NSComparisonResult)compareObject:(id)first toObject:(id)second;

@end

@interface NSArray<ObjectType> (NSSortDescriptor)
- (NSArray<ObjectType> *)sortedArrayUsingDescriptors:(NSArray<NSSortDescriptor *> *)descriptors;
@end

@interface NSMutableArray<ObjectType> (NSSortDescriptor)
- (void)sortUsingDescriptors:(NSArray<NSSortDescriptor *> *)descriptors;
@end

@interface NSSet<ObjectType> (NSSortDescriptor)
- (NSArray<ObjectType> *)sortedArrayUsingDescriptors:(NSArray<NSSortDescriptor *> *)descriptors;
@end

@interface NSOrderedSet<ObjectType> (NSSortDescriptor)
- (NSArray<ObjectType> *)sortedArrayUsingDescriptors:(NSArray<NSSortDescriptor *> *)descriptors;
@end

@interface NSMutableOrderedSet<ObjectType> (NSSortDescriptor)
- (void)sortUsingDescriptors:(NSArray<NSSortDescriptor *> *)descriptors;
@end

NS_ASSUME_NONNULL_END
