// flags: -fobjc-arc
#import "text.h"

static NSRegularExpression *compiled(NSString *pattern, NSRegularExpressionOptions options) {
    return [NSRegularExpression regularExpressionWithPattern:pattern options:options error:NULL];
}

/// The text with each match in angle brackets.
static NSString *marked(NSString *pattern, NSRegularExpressionOptions options, NSString *text) {
    return [compiled(pattern, options) stringByReplacingMatchesInString:text options:0 range:whole(text) withTemplate:@"<$0>"];
}

static void syntax(void) {
    CHECK_TEXT(@"<café> <中文>,<a_1>", marked(@"\\w+", 0, @"café 中文,a_1"));
    CHECK_TEXT(@"<É>a<B>😀", marked(@"\\p{Lu}", 0, @"ÉaB😀"));
    CHECK_TEXT(@"É<-😀1>a", marked(@"\\P{L}+", 0, @"É-😀1a"));
    CHECK_TEXT(@"a<\u00A0\t>b<$>", marked(@"[\\s\\p{Sc}]+", 0, @"a\u00A0\tb$"));
    CHECK_TEXT(@"<a-b.c>@", marked(@"[\\w-.]+", 0, @"a-b.c@"));
    CHECK_TEXT(@"a<中>", marked(@"[\\u4e00-\\u9fa5]", 0, @"a中"));
    CHECK_TEXT(@"<ÉTÉ> <Да>", marked(@"été|[а-я]+", NSRegularExpressionCaseInsensitive, @"ÉTÉ Да"));
    CHECK_TEXT(@"<B1é>A", marked(@"[b-c]\\w[^a]", NSRegularExpressionCaseInsensitive, @"B1éA"));
    CHECK_TEXT(@"<Éé>ÉÉ", marked(@"(?i:é)é", 0, @"ÉéÉÉ"));
    CHECK_TEXT(@"<>b<aa><>c<>", marked(@"a*", 0, @"baac"));
    CHECK_TEXT(@"<12>\n", marked(@"^\\d+$", 0, @"12\n"));
    CHECK_TEXT(@"a<>\n<>", marked(@"$", 0, @"a\n"));
    CHECK_TEXT(@"<>a\r\n<>b\n", marked(@"^", NSRegularExpressionAnchorsMatchLines, @"a\r\nb\n"));
    CHECK_TEXT(@"<a>\r\n<b>", marked(@"(?m).+$", 0, @"a\r\nb"));
    CHECK_TEXT(@"<a\nb>", marked(@"a . b # $ [", NSRegularExpressionDotMatchesLineSeparators | NSRegularExpressionAllowCommentsAndWhitespace, @"a\nb"));
    CHECK_TEXT(@"ab<a.>", marked(@"a.", NSRegularExpressionIgnoreMetacharacters, @"aba."));
    CHECK_TEXT(@"x<(*)/>", marked(@"\\Q(*)\\E\\/", 0, @"x(*)/"));
    CHECK_TEXT(@"<1+1?>", marked([NSRegularExpression escapedPatternForString:@"1+1?"], 0, @"1+1?"));

    for (NSString *bad in @[ @"(", @"a)(b", @"[a", @"a\\", @"(?=a)", @"(a)\\1", @"a++", @"\\p{Nope}", @"\\u12", @"[z-a]", @"(?" ]) {
        NSError *error;
        CHECK(![NSRegularExpression regularExpressionWithPattern:bad options:0 error:&error]);
        CHECK(error.code == NSFormattingError && [error.localizedDescription containsString:bad]);
    }
}

static void word_boundaries(void) {
    CHECK_TEXT(@"<café> <Да>,<_é_>😀<中文>", marked(@"\\b\\w+\\b", 0, @"café Да,_é_😀中文"));
    CHECK_TEXT(@"café écaf <caf> cafe\u0301", marked(@"\\bcafe?\\b", 0, @"café écaf caf cafe\u0301"));
    CHECK_TEXT(@"<ÉTÉ> étés", marked(@"\\bété\\b", NSRegularExpressionCaseInsensitive, @"ÉTÉ étés"));
    CHECK_TEXT(@"<>éa<> —<>b<>", marked(@"\\b", 0, @"éa —b"));
    CHECK_TEXT(@"é<>a <>—b", marked(@"\\B", 0, @"éa —b"));
    CHECK_TEXT(@"é12-3 <12-3> <12-é>", marked(@"\\b1\\d{1,2}-.\\b", 0, @"é12-3 12-3 12-é"));
    CHECK_TEXT(@"<é>\r\n<ü>\r\n", marked(@"^\\b[^a]$", NSRegularExpressionAnchorsMatchLines, @"é\r\nü\r\n"));
    CHECK_TEXT(@"a <é\r\nü>\r\n", marked(@"\\b.\\R.$", 0, @"a é\r\nü\r\n"));
    CHECK_TEXT(@"<é\U0000FFFF\n>a", marked(@"(?s)\\b.{3}\\b", 0, @"é\U0000FFFF\na"));
}

/// No pattern here can tell é from z, or — from -, so it must find the same in both texts.
static void boundaries_agree_with_ascii(void) {
    NSArray *pieces = [@"\\b \\B \\b a \\w \\W+ . .*? [^a]{2} \\s? (a|\\b) ^ $ \\R _ |" componentsSeparatedByString:@" "];
    NSArray *letters = @[ @"a", @"é", @"é", @"—", @" ", @"_", @"\n", @"\r\n" ];
    NSString * (^plain)(NSString *) = ^(NSString *text) {
        return [[text stringByReplacingOccurrencesOfString:@"é" withString:@"z"] stringByReplacingOccurrencesOfString:@"—" withString:@"-"];
    };
    srand(1);
    for (int round = 0; round < 150; round++) {
        NSMutableString *pattern = [NSMutableString string], *text = [NSMutableString string];
        for (int i = 0; i <= round % 4; i++) [pattern appendString:pieces[rand() % pieces.count]];
        for (int i = 0; i < 40; i++) [text appendString:letters[rand() % letters.count]];
        NSRegularExpressionOptions options = rand() % 2 ? NSRegularExpressionAnchorsMatchLines : 0;
        CHECK_TEXT(marked(pattern, options, plain(text)), plain(marked(pattern, options, text)));
    }
}

static void results(void) {
    NSRegularExpression *pair = compiled(@"(?<key>\\w+)=(x)?(\\d+)$", NSRegularExpressionAnchorsMatchLines);
    NSString *text = @"😀 é=1\nb=22";
    NSArray<NSTextCheckingResult *> *all = [pair matchesInString:text options:0 range:whole(text)];
    CHECK(all.count == 2 && pair.numberOfCaptureGroups == 3 && all[0].numberOfRanges == 4);
    CHECK_RANGE(3, 1, [all[0] rangeWithName:@"key"]);
    CHECK_RANGE(NSNotFound, 0, [all[0] rangeAtIndex:2]);
    CHECK_RANGE(9, 2, [all[1] rangeAtIndex:3]);
    CHECK_RAISES(NSInvalidArgumentException, "no group 4", [all[0] rangeAtIndex:4]);
    CHECK_TEXT(@"22$b", [pair replacementStringForResult:all[1] inString:text offset:0 template:@"$3\\$$1"]);
    CHECK_RANGE(7, 3, [pair rangeOfFirstMatchInString:text options:NSMatchingAnchored range:NSMakeRange(7, 3)]);
    CHECK([pair numberOfMatchesInString:text options:NSMatchingAnchored range:whole(text)] == 0);
    CHECK_RAISES(NSRangeException, "{9, 9}", [pair firstMatchInString:text options:0 range:NSMakeRange(9, 9)]);

    __block int calls = 0;
    [pair enumerateMatchesInString:text options:0 range:whole(text) usingBlock:^(id result, NSMatchingFlags flags, BOOL *stop) {
        *stop = ++calls == 1;
    }];
    NSMutableString *copy = text.mutableCopy;
    CHECK(calls == 1 && [pair replaceMatchesInString:copy options:0 range:NSMakeRange(7, 4) withTemplate:@"$3"] == 1);
    CHECK_TEXT(@"😀 é=1\n22", copy);
}

/// If each search cost the whole of its range, this would outlast any time limit.
static void a_loop_of_searches(void) {
    const NSUInteger count = 200000;
    NSMutableString *text = [@"" stringByPaddingToLength:count * 5 withString:@"é😀 7" startingAtIndex:0].mutableCopy;
    for (NSUInteger i = 0; i < count; i++)
        CHECK_RANGE(i * 5 + 4, 1, [text rangeOfString:@"7" options:NSRegularExpressionSearch range:NSMakeRange(i * 5, (count - i) * 5)]);
    for (NSUInteger i = 0; i < count / 10; i++)
        CHECK_RANGE(i * 5, 1, [text rangeOfString:@"é\\b" options:NSRegularExpressionSearch range:NSMakeRange(i * 5, (count - i) * 5)]);
    [text replaceCharactersInRange:NSMakeRange(0, 1) withString:@"7"];
    CHECK_RANGE(0, 1, [text rangeOfString:@"7" options:NSRegularExpressionSearch]);
    CHECK_RANGE(4, 1, [text rangeOfString:@"7" options:NSRegularExpressionSearch range:NSMakeRange(2, 1000)]);
}

int main(void) {
    @autoreleasepool {
        syntax();
        word_boundaries();
        boundaries_agree_with_ascii();
        results();
        a_loop_of_searches();
    }
}
