// A table that any thread may use. It retains its keys, and evicts the least recently used to keep within its limits.
#pragma once

#include <Foundation/NSObject.h>

@class NSCache<KeyType, ObjectType>;

NS_ASSUME_NONNULL_BEGIN

@protocol NSCacheDelegate <NSObject>
@optional
- (void)cache:(NSCache *)cache willEvictObject:(id)object;
@end

@interface NSCache<KeyType, ObjectType> : NSObject

- (nullable ObjectType)objectForKey:(KeyType)key;
- (void)setObject:(ObjectType)object forKey:(KeyType)key;
- (void)setObject:(ObjectType)object forKey:(KeyType)key cost:(NSUInteger)cost;
- (void)removeObjectForKey:(KeyType)key;
- (void)removeAllObjects;

/// Zero means no limit.
@property NSUInteger countLimit, totalCostLimit;
@property (copy, null_unspecified) NSString *name;
/// The cache holds it weakly.
@property (assign, nullable) id<NSCacheDelegate> delegate;

@end

NS_ASSUME_NONNULL_END
