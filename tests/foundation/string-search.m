// flags: -fobjc-arc
// Searching, replacing, splitting and comparing, with each option.
#import "text.h"

static NSString *replace(NSString *text, NSString *old, NSString *new, NSStringCompareOptions options) {
    return [text stringByReplacingOccurrencesOfString:old withString:new options:options range:whole(text)];
}

static void searching(void) {
    CHECK_RANGE(3, 2, [@"cafe\u0301!" rangeOfString:@"é"]);
    CHECK_RANGE(NSNotFound, 0, [@"cafe\u0301!" rangeOfString:@"é" options:NSLiteralSearch]);
    CHECK_RANGE(NSNotFound, 0, [@"cafe\u0301!" rangeOfString:@"cafe"]);
    CHECK_RANGE(0, 4, [@"cafe\u0301!" rangeOfString:@"cafe" options:NSLiteralSearch]);
    CHECK_RANGE(0, 5, [@"CAFE\u0301!" localizedStandardRangeOfString:@"cafe"]);
    CHECK_RANGE(2, 6, [@"a Straße" rangeOfString:@"STRASSE" options:NSCaseInsensitiveSearch]);
    CHECK_RANGE(1, 2, [@"-ＡＢ" rangeOfString:@"AB" options:NSWidthInsensitiveSearch]);
    // These two units' bytes hold those of "A", across the join.
    CHECK(![@"\u4100\u0100" containsString:@"A"]);
    CHECK(![@"abc" containsString:@""] && ![@"abc" hasPrefix:@""] && [@"abc" hasSuffix:@"bc"]);
    CHECK_RAISES(NSRangeException, "{2, 2}", [@"abc" rangeOfString:@"a" options:0 range:NSMakeRange(2, 2)]);

    CHECK_RANGE(3, 2, [@"😀 42" rangeOfString:@"\\d+" options:NSRegularExpressionSearch]);
    CHECK_TEXT(@"b=a$ d=é$", replace(@"a:b é:d", @"(\\S):(\\w)", @"$2=$1\\$", NSRegularExpressionSearch));
    CHECK_RAISES(NSInvalidArgumentException, "regular expression", replace(@"a", @"(", @"", NSRegularExpressionSearch));
    CHECK_TEXT(@"a-", replace(@"aaa", @"aa", @"-", NSBackwardsSearch));

    CHECK([[@",a,,b," componentsSeparatedByString:@","] isEqual:@[ @"", @"a", @"", @"b", @"" ]]);
    CHECK([[@"" componentsSeparatedByString:@","] isEqual:@[ @"" ]]);
    CHECK([[@"a\r\nb" componentsSeparatedByCharactersInSet:NSCharacterSet.newlineCharacterSet] isEqual:@[ @"a", @"", @"b" ]]);
    CHECK_TEXT(@"a b", [@"\u00A0\t a b\n" stringByTrimmingCharactersInSet:NSCharacterSet.whitespaceAndNewlineCharacterSet]);
    CHECK_RANGE(1, 2, [@"a😀b" rangeOfCharacterFromSet:NSCharacterSet.symbolCharacterSet options:NSBackwardsSearch]);
}

static void comparing(void) {
    CHECK([@"é" compare:@"e\u0301"] == NSOrderedSame && ![@"é" isEqual:@"e\u0301"]);
    CHECK([@"é" compare:@"f"] == NSOrderedAscending && [@"é" compare:@"f" options:NSLiteralSearch] == NSOrderedDescending);
    CHECK([@"Z" compare:@"a"] == NSOrderedAscending && [@"Z" caseInsensitiveCompare:@"a"] == NSOrderedDescending);
    CHECK([@"ΟΔΟΣ" caseInsensitiveCompare:@"οδος"] == NSOrderedSame);
    CHECK([@"1.9" compare:@"1.10" options:NSNumericSearch] == NSOrderedAscending);
    CHECK([@"x99999999999999999999" compare:@"x100000000000000000000" options:NSNumericSearch] == NSOrderedAscending);
    CHECK([@"A" compare:@"a" options:NSCaseInsensitiveSearch | NSForcedOrderingSearch] == NSOrderedAscending);
    NSArray<NSString *> *names = @[ @"_x", @"2", @"10", @"a", @"A", @"ab", @"eclair", @"Éclair", @"f2", @"F10" ];
    for (NSUInteger i = 1; i < names.count; i++) CHECK([names[i - 1] localizedStandardCompare:names[i]] == NSOrderedAscending);
    CHECK([@"apple" localizedCompare:@"Banana"] == NSOrderedAscending);
    CHECK_TEXT(@"Café", [@"Cafés" commonPrefixWithString:@"cafe\u0301!" options:NSCaseInsensitiveSearch]);
}

int main(void) {
    @autoreleasepool {
        searching();
        comparing();
    }
}
