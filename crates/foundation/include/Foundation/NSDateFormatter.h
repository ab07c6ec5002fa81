// Dates to and from text, in the Gregorian calendar and in English.
#pragma once

#include <Foundation/NSLocale.h>
#include <Foundation/NSTimeZone.h>

NS_ASSUME_NONNULL_BEGIN

typedef NS_ENUM(NSUInteger, NSDateFormatterStyle) {
    NSDateFormatterNoStyle,
    NSDateFormatterShortStyle,
    NSDateFormatterMediumStyle,
    NSDateFormatterLongStyle,
    NSDateFormatterFullStyle,
};

@interface NSFormatter : NSObject
@end

@interface NSDateFormatter : NSFormatter

/// It may have the fields y, Y, M, L, d, E, a, H, h, m, s, S, z, Z, X and x. Setting a style replaces it.
@property (copy, null_resettable) NSString *dateFormat;
@property NSDateFormatterStyle dateStyle, timeStyle;
@property (copy, null_resettable) NSTimeZone *timeZone;
@property (copy, null_resettable) NSLocale *locale;

- (NSString *)stringFromDate:(NSDate *)date;
- (nullable NSDate *)dateFromString:(NSString *)text;

@end

/// Its form is 2027-03-01T09:30:00Z.
@interface NSISO8601DateFormatter : NSFormatter

@property (copy, null_resettable) NSTimeZone *timeZone;

- (NSString *)stringFromDate:(NSDate *)date;
- (nullable NSDate *)dateFromString:(NSString *)text;

@end

NS_ASSUME_NONNULL_END
