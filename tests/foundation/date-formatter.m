// flags: -fobjc-arc
#import "text.h"

static NSDateFormatter *formatter(NSString *format) {
    NSDateFormatter *formatter = [NSDateFormatter new];
    formatter.dateFormat = format;
    return formatter;
}

int main(void) {
    @autoreleasepool {
        setenv("TZ", "EST5EDT,M3.2.0,M11.1.0", 1);
        NSDate *date = [NSDate dateWithTimeIntervalSince1970:1814407389.25];
        CHECK_TEXT(@"2027-07-01 02:03:09 +0000", date);
        CHECK_TEXT(@"Wed Wednesday 30 6 06 Jun June 27 2027", [formatter(@"E EEEE d M MM MMM MMMM yy yyyy") stringFromDate:date]);
        CHECK_TEXT(@"22 10:03:09.250 PM o'clock", [formatter(@"H h:mm:ss.SSS a 'o''clock'") stringFromDate:date]);
        CHECK_TEXT(@"EDT -0400 GMT-04:00 -04:00 -04", [formatter(@"z Z ZZZZ ZZZZZ X") stringFromDate:date]);
        for (NSString *format in @[ @"yyyyMMddHHmmssSSS", @"EEE, d MMM yy h:mm:ss.SS a", @"y年M月d日 HH:mm:ss.SSSXXX" ])
            CHECK([[formatter(format) dateFromString:[formatter(format) stringFromDate:date]] isEqual:date]);
        CHECK_RAISES(NSInvalidArgumentException, "field Q", [formatter(@"Q") stringFromDate:date]);

        NSDateFormatter *minutes = formatter(@"yyyy-MM-dd HH:mm");
        CHECK_TEXT(@"2027-11-07 05:30:00 +0000", [minutes dateFromString:@"2027-11-07 01:30"]);
        for (NSString *bad in @[ @"", @"soon", @"2027-02-30 00:00", @"2027-01-01 00:00 x", @"2027-03-14 02:30" ])
            CHECK(![minutes dateFromString:bad]);
        CHECK_TEXT(@"2028 2027", [formatter(@"YYYY yyyy") stringFromDate:[minutes dateFromString:@"2027-12-26 12:00"]]);

        minutes.locale = [NSLocale localeWithLocaleIdentifier:@"en_US_POSIX"];
        minutes.timeZone = [NSTimeZone timeZoneForSecondsFromGMT:19800];
        minutes.dateStyle = NSDateFormatterMediumStyle;
        minutes.timeStyle = NSDateFormatterShortStyle;
        CHECK_TEXT(@"Jul 1, 2027 at 7:33 AM", [minutes stringFromDate:date]);
        CHECK([minutes.timeZone.name isEqual:@"GMT+0530"] && [minutes.locale.localeIdentifier isEqual:@"en_US_POSIX"]);

        NSISO8601DateFormatter *standard = [NSISO8601DateFormatter new];
        CHECK_TEXT(@"2027-07-01T02:03:09Z", [standard stringFromDate:[standard dateFromString:@"2027-07-01T04:03:09+02:00"]]);
        CHECK([NSTimeZone timeZoneWithAbbreviation:@"UTC"].secondsFromGMT == 0 && ![NSTimeZone timeZoneWithName:@"No/Where"]);
        CHECK([[NSTimeZone timeZoneWithName:minutes.timeZone.name] isEqual:minutes.timeZone]);
        CHECK([NSTimeZone timeZoneWithAbbreviation:@"GMT+8"].secondsFromGMT == 8 * 3600);
        CHECK([NSTimeZone timeZoneWithName:@"UTC-03:30"].secondsFromGMT == -12600);
        CHECK(![NSTimeZone timeZoneWithName:@"GMT+19"] && ![NSTimeZone timeZoneWithName:@"GMT+1x"]);
        if (access("/usr/share/zoneinfo/Europe/Paris", R_OK) == 0)
            CHECK([[NSTimeZone timeZoneWithName:@"Europe/Paris"] secondsFromGMTForDate:date] == 7200);
    }
}
