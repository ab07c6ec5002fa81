// Time zones. One with a name such as Europe/Paris needs the system's tzdata.
#pragma once

#include <Foundation/NSDate.h>
#include <Foundation/NSString.h>

NS_ASSUME_NONNULL_BEGIN

@interface NSTimeZone : NSObject <NSCopying>

/// Each of these is the zone that TZ names, or else the system's.
@property (class, readonly, copy) NSTimeZone *systemTimeZone, *localTimeZone, *defaultTimeZone;
+ (nullable instancetype)timeZoneWithName:(NSString *)name;
+ (nullable instancetype)timeZoneWithAbbreviation:(NSString *)abbreviation;
+ (instancetype)timeZoneForSecondsFromGMT:(NSInteger)seconds;

@property (readonly, copy) NSString *name;
@property (readonly, copy, nullable) NSString *abbreviation;
@property (readonly) NSInteger secondsFromGMT;
- (NSInteger)secondsFromGMTForDate:(NSDate *)date;

@end

NS_ASSUME_NONNULL_END
