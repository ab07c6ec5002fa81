// flags: -fobjc-arc
// Case, padding, numbers, segments, paths, and editing a mutable string or a subclass.
#import "text.h"

@interface Wrapper : NSMutableString
@end

@implementation Wrapper {
    NSMutableString *_text;
}
- (instancetype)init {
    if ((self = [super init])) _text = [NSMutableString new];
    return self;
}
- (NSUInteger)length { return _text.length; }
- (unichar)characterAtIndex:(NSUInteger)index { return [_text characterAtIndex:index]; }
- (void)replaceCharactersInRange:(NSRange)range withString:(NSString *)new {
    [_text replaceCharactersInRange:range withString:new];
}
@end

static void editing(Class kind) {
    NSMutableString *text = [kind stringWithFormat:@"a%d", 1];
    CHECK([text isKindOfClass:kind]);
    [text appendString:text];
    [text insertString:text atIndex:1];
    NSString *before = [text copy];
    [text appendFormat:@"é%@", text];
    CHECK([text replaceOccurrencesOfString:@"A1" withString:@"" options:NSCaseInsensitiveSearch range:whole(text)] == 6);
    CHECK_RAISES(NSRangeException, "{5, 1}", [text deleteCharactersInRange:NSMakeRange(5, 1)]);
    CHECK_RAISES(NSRangeException, "5", [text characterAtIndex:5]);
    CHECK_TEXT(@"a1éa1", text);
    CHECK_TEXT(@"aa1a11a1", before);
    [text deleteCharactersInRange:NSMakeRange(2, 1)];
    CHECK([@"a1a1" isEqual:text] && text.hash == @"a1a1".hash);

    [text setString:@"one two"];
    [text enumerateSubstringsInRange:whole(text) options:NSStringEnumerationByWords
                          usingBlock:^(NSString *word, NSRange range, NSRange enclosing, BOOL *stop) {
        [text replaceCharactersInRange:range withString:[NSString stringWithFormat:@"<%@>", word]];
    }];
    CHECK_TEXT(@"<one> <two>", text);
}

static NSString *segments(NSString *text, NSStringEnumerationOptions options) {
    NSMutableString *all = [NSMutableString string];
    [text enumerateSubstringsInRange:whole(text) options:options
                          usingBlock:^(NSString *part, NSRange range, NSRange enclosing, BOOL *stop) {
        CHECK([part isEqual:[text substringWithRange:range]]);
        [all appendFormat:@"%@|", part];
    }];
    return all;
}

static void segmenting(void) {
    NSString *mixed = @"e\u0301👨‍👩‍👧🇫🇷🇩🇪🇯🇵👍🏽x";
    CHECK_TEXT(@"e\u0301|👨‍👩‍👧|🇫🇷|🇩🇪|🇯🇵|👍🏽|x|", segments(mixed, NSStringEnumerationByComposedCharacterSequences));
    CHECK_TEXT(@"x|👍🏽|🇯🇵|🇩🇪|🇫🇷|👨‍👩‍👧|e\u0301|",
               segments(mixed, NSStringEnumerationByComposedCharacterSequences | NSStringEnumerationReverse));
    CHECK_RANGE(2, 8, [mixed rangeOfComposedCharacterSequenceAtIndex:6]);
    CHECK_TEXT(@"a||b|c|", segments(@"a\r\n\nb\u2028c\n", NSStringEnumerationByLines));
    CHECK_TEXT(@"b\u2028c||a|", segments(@"a\r\n\nb\u2028c\n", NSStringEnumerationByParagraphs | NSStringEnumerationReverse));
    CHECK_TEXT(@"It's|3.5|naïve|", segments(@" It's 3.5, naïve!", NSStringEnumerationByWords));
    CHECK_TEXT(@"Go on. |Stop!|", segments(@"Go on. Stop!", NSStringEnumerationBySentences));
    CHECK_RANGE(0, 3, [@"a\r\nb" lineRangeForRange:NSMakeRange(2, 0)]);
    __block int lines = 0;
    [@"a\nb\nc" enumerateLinesUsingBlock:^(NSString *line, BOOL *stop) { lines++, *stop = [line isEqual:@"b"]; }];
    CHECK(lines == 2);
}

static void deriving(void) {
    CHECK_TEXT(@"STRASSE É", @"straße é".uppercaseString);
    CHECK_TEXT(@"οδος", @"ΟΔΟΣ".lowercaseString);
    CHECK_TEXT(@"It's Jean-Luc É", @"it's jEAN-luc é".capitalizedString);
    CHECK_TEXT(@"Creme", [@"Crème" stringByFoldingWithOptions:NSDiacriticInsensitiveSearch locale:nil]);
    CHECK_TEXT(@"e\u0301", @"é".decomposedStringWithCanonicalMapping);
    CHECK_TEXT(@"abc . . .", [@"abc" stringByPaddingToLength:9 withString:@". " startingAtIndex:1]);
    CHECK_RAISES(NSInvalidArgumentException, "padding", [@"" stringByPaddingToLength:1 withString:@"" startingAtIndex:0]);
    CHECK_RAISES(NSRangeException, "out of bounds", [@"abc" substringFromIndex:4]);
    CHECK_RAISES(NSRangeException, "out of bounds", [@"abc" substringWithRange:NSMakeRange(1, -1)]);
    CHECK_TEXT(@"a%20%C3%A9&", [@"a é&" stringByAddingPercentEncodingWithAllowedCharacters:NSCharacterSet.URLQueryAllowedCharacterSet]);
    CHECK([@"%c3%A9".stringByRemovingPercentEncoding isEqual:@"é"] && @"5%".stringByRemovingPercentEncoding == nil);

    CHECK(@" -12px".intValue == -12 && @"x1".intValue == 0 && @"3000000000".intValue == INT_MAX);
    CHECK(@"-99999999999999999999".longLongValue == LLONG_MIN && @"+7.9".integerValue == 7);
    CHECK(@" 1.5e2x".doubleValue == 150 && @"-.5e".doubleValue == -0.5 && @"inf".doubleValue == 0 && @"2.".floatValue == 2);
    CHECK(@"yes".boolValue && @" -007".boolValue && @"True".boolValue && !@"0.5".boolValue && !@"no".boolValue);
}

static void paths(void) {
    // A path, its last component, its extension, and itself without each.
    NSString *table[][5] = {
        {@"/tmp/a.tar.gz", @"a.tar.gz", @"gz", @"/tmp", @"/tmp/a.tar"},
        {@"/tmp/", @"tmp", @"", @"/", @"/tmp"},
        {@"a.b/", @"a.b", @"b", @"", @"a"},
        {@"x.y/.rc", @".rc", @"", @"x.y", @"x.y/.rc"},
        {@"/", @"/", @"", @"/", @"/"},
        {@"", @"", @"", @"", @""},
    };
    for (int i = 0; i < 6; i++) {
        CHECK_TEXT(table[i][1], table[i][0].lastPathComponent);
        CHECK_TEXT(table[i][2], table[i][0].pathExtension);
        CHECK_TEXT(table[i][3], table[i][0].stringByDeletingLastPathComponent);
        CHECK_TEXT(table[i][4], table[i][0].stringByDeletingPathExtension);
    }
    CHECK_TEXT(@"/a/b.c", [[@"/a/" stringByAppendingPathComponent:@"/b/"] stringByAppendingPathExtension:@"c"]);
    CHECK([@"/a//b/".pathComponents isEqual:@[ @"/", @"a", @"b", @"/" ]]);
    CHECK_TEXT(@"/a/b", [NSString pathWithComponents:@[ @"/", @"a", @"b" ]]);
    CHECK_TEXT(@"/b", @"/a/./../b/".stringByStandardizingPath);
    setenv("HOME", "/home/me", 1);
    CHECK_TEXT(@"/home/me/a", @"~/a".stringByExpandingTildeInPath);
    CHECK_TEXT(@"~/a", @"/home/me/a".stringByAbbreviatingWithTildeInPath);
    CHECK_TEXT(@"/home/meg", @"/home/meg".stringByAbbreviatingWithTildeInPath);
}

int main(void) {
    @autoreleasepool {
        editing([NSMutableString class]);
        editing([Wrapper class]);
        segmenting();
        deriving();
        paths();
    }
}
