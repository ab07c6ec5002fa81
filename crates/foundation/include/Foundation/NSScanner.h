// Reads numbers and words from a string, one after another.
#pragma once

#include <Foundation/NSCharacterSet.h>
#include <Foundation/NSString.h>

NS_ASSUME_NONNULL_BEGIN

@interface NSScanner : NSObject <NSCopying>

+ (instancetype)scannerWithString:(NSString *)string;
- (instancetype)initWithString:(NSString *)string;

@property (readonly, copy) NSString *string;
@property NSUInteger scanLocation;
@property (readonly, getter=isAtEnd) BOOL atEnd;
/// Each scan first passes over these. They start as white space and line breaks.
@property (copy, nullable) NSCharacterSet *charactersToBeSkipped;
/// It starts as NO.
@property BOOL caseSensitive;

/// A scan that fails changes nothing. An integer that is too large gives its type's limit.
- (BOOL)scanInt:(nullable int *)result;
- (BOOL)scanInteger:(nullable NSInteger *)result;
- (BOOL)scanLongLong:(nullable long long *)result;
- (BOOL)scanUnsignedLongLong:(nullable unsigned long long *)result;
- (BOOL)scanHexInt:(nullable unsigned *)result;
- (BOOL)scanHexLongLong:(nullable unsigned long long *)result;
- (BOOL)scanFloat:(nullable float *)result;
- (BOOL)scanDouble:(nullable double *)result;

- (BOOL)scanString:(NSString *)wanted intoString:(NSString *_Nullable *_Nullable)result;
- (BOOL)scanUpToString:(NSString *)end intoString:(NSString *_Nullable *_Nullable)result;
- (BOOL)scanCharactersFromSet:(NSCharacterSet *)set intoString:(NSString *_Nullable *_Nullable)result;
- (BOOL)scanUpToCharactersFromSet:(NSCharacterSet *)set intoString:(NSString *_Nullable *_Nullable)result;

@end

NS_ASSUME_NONNULL_END
