// flags: -fobjc-arc
#import "text.h"

int main(void) {
    @autoreleasepool {
        NSScanner *scanner = [NSScanner scannerWithString:@" -12 0xfF 1.5e3e 99999999999 CAFÉ au lait, 😀😀! "];
        int number;
        unsigned hex;
        double real;
        NSString *word;
        CHECK(![scanner scanUnsignedLongLong:NULL] && scanner.scanLocation == 0);
        CHECK([scanner scanInt:&number] && number == -12 && [scanner scanHexInt:&hex] && hex == 255);
        CHECK([scanner scanDouble:&real] && real == 1500 && ![scanner scanDouble:&real] && [scanner scanString:@"e" intoString:NULL]);
        CHECK([scanner scanInt:&number] && number == INT_MAX);

        NSScanner *strict = scanner.copy;
        strict.caseSensitive = YES;
        CHECK(![strict scanString:@"café" intoString:NULL] && [scanner scanString:@"café" intoString:&word]);
        CHECK_TEXT(@"CAFÉ", word);
        CHECK([scanner scanUpToString:@"," intoString:&word] && ![scanner scanUpToString:@"," intoString:NULL]);
        CHECK_TEXT(@"au lait", word);
        scanner.scanLocation++;
        CHECK([scanner scanCharactersFromSet:NSCharacterSet.symbolCharacterSet intoString:&word] && word.length == 4);
        CHECK([scanner scanUpToCharactersFromSet:NSCharacterSet.whitespaceCharacterSet intoString:NULL] && scanner.atEnd);
        scanner.charactersToBeSkipped = nil;
        CHECK(!scanner.atEnd && [scanner scanUpToString:@"none" intoString:&word] && scanner.atEnd);
        CHECK_TEXT(@" ", word);
        CHECK_RAISES(NSRangeException, "setScanLocation", scanner.scanLocation++);
    }
}
