// Reading and writing properties and ivars by name. Numbers and structs are boxed.
//
// An array or a set passes a key on to each member. In a key path it takes @count, @sum, @avg, @min, @max,
// @unionOfObjects, @distinctUnionOfObjects, @unionOfArrays and @distinctUnionOfArrays.
#pragma once

#include <Foundation/NSArray.h>
#include <Foundation/NSDictionary.h>

NS_ASSUME_NONNULL_BEGIN

FOUNDATION_EXPORT NSExceptionName const NSUndefinedKeyException;

@interface NSObject (NSKeyValueCoding)

@property (class, readonly) BOOL accessInstanceVariablesDirectly;

- (nullable id)valueForKey:(NSString *)key;
- (nullable id)valueForKeyPath:(NSString *)path;
- (void)setValue:(nullable id)value forKey:(NSString *)key;
- (void)setValue:(nullable id)value forKeyPath:(NSString *)path;

/// NSNull stands for nil in both.
- (NSDictionary<NSString *, id> *)dictionaryWithValuesForKeys:(NSArray<NSString *> *)keys;
- (void)setValuesForKeysWithDictionary:(NSDictionary<NSString *, id> *)values;

/// These raise, unless a subclass overrides them.
- (nullable id)valueForUndefinedKey:(NSString *)key;
- (void)setValue:(nullable id)value forUndefinedKey:(NSString *)key;
- (void)setNilValueForKey:(NSString *)key;

@end

NS_ASSUME_NONNULL_END
