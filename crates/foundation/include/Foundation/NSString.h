// Strings. Lengths and indices count UTF-16 units.
#pragma once

#include <Foundation/NSObject.h>
#include <Foundation/NSRange.h>

NS_ASSUME_NONNULL_BEGIN

typedef unsigned short unichar;

@interface NSString : NSObject <NSCopying, NSMutableCopying>

/// A subclass supplies these two, and gets the rest.
@property (readonly) NSUInteger length;
- (unichar)characterAtIndex:(NSUInteger)index;

+ (instancetype)string;
+ (instancetype)stringWithString:(NSString *)string;
+ (nullable instancetype)stringWithUTF8String:(const char *)bytes;
+ (instancetype)stringWithFormat:(NSString *)format, ... NS_FORMAT_FUNCTION(1, 2);

- (instancetype)init NS_DESIGNATED_INITIALIZER;
- (instancetype)initWithString:(NSString *)string;
- (nullable instancetype)initWithUTF8String:(const char *)bytes;
- (instancetype)initWithFormat:(NSString *)format, ... NS_FORMAT_FUNCTION(1, 2);
- (instancetype)initWithFormat:(NSString *)format arguments:(va_list)arguments NS_FORMAT_FUNCTION(1, 0);

- (void)getCharacters:(unichar *)buffer range:(NSRange)range;
/// Valid until the string dies or the current pool ends, whichever is first.
@property (readonly, nullable) const char *UTF8String NS_RETURNS_INNER_POINTER;

- (BOOL)isEqualToString:(nullable NSString *)other;

@end

@interface NSMutableString : NSString

/// A subclass supplies this too.
- (void)replaceCharactersInRange:(NSRange)range withString:(NSString *)string;

+ (NSMutableString *)stringWithCapacity:(NSUInteger)capacity;
- (NSMutableString *)initWithCapacity:(NSUInteger)capacity;

- (void)appendString:(NSString *)string;
- (void)appendFormat:(NSString *)format, ... NS_FORMAT_FUNCTION(1, 2);
- (void)insertString:(NSString *)string atIndex:(NSUInteger)index;
- (void)deleteCharactersInRange:(NSRange)range;
- (void)setString:(NSString *)string;

@end

/// The class of a literal that does not fit in a tagged pointer.
@interface NSConstantString : NSString
@end

NS_ASSUME_NONNULL_END
