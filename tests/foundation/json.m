// flags: -fobjc-arc
#import "text.h"

static NSError *error;

static id parsed(NSString *text, NSJSONReadingOptions options) {
    NSError *cause;
    id object = [NSJSONSerialization JSONObjectWithData:[text dataUsingEncoding:NSUTF8StringEncoding] options:options error:&cause];
    error = cause;
    return object;
}

static NSString *written(id object, NSJSONWritingOptions options) {
    NSData *data = [NSJSONSerialization dataWithJSONObject:object options:options error:NULL];
    return [[NSString alloc] initWithData:data encoding:NSUTF8StringEncoding];
}

static NSString *repeated(NSString *text, NSUInteger count) {
    return [@"" stringByPaddingToLength:count withString:text startingAtIndex:0];
}

int main(void) {
    @autoreleasepool {
        NSArray *values = @[ @"é😀\n\"/", @YES, @1, @-2.5, @0.1, @1e300, @4.0, @ULLONG_MAX, NSNull.null, @{} ];
        CHECK_TEXT(@"[\"é😀\\n\\\"\\/\",true,1,-2.5,0.1,1e300,4,18446744073709551615,null,{}]", written(values, 0));
        CHECK([parsed(written(values, NSJSONWritingPrettyPrinted), 0) isEqual:values]);
        CHECK_TEXT(@"{\n  \"a\" : [\n\n  ],\n  \"B\" : [\n    1,\n    2\n  ]\n}",
                   written(@{@"B" : @[ @1, @2 ], @"a" : @[]}, NSJSONWritingPrettyPrinted | NSJSONWritingSortedKeys));
        CHECK_TEXT(@"\"/\"", written(@"/", NSJSONWritingFragmentsAllowed | NSJSONWritingWithoutEscapingSlashes));

        CHECK([parsed(@"\uFEFF [true, \"\\ud83d\\ude00\"]\r\n", 0) isEqual:@[ @YES, @"😀" ]]);
        NSStringEncoding encodings[] = {
            NSUTF16StringEncoding, NSUTF16BigEndianStringEncoding, NSUTF16LittleEndianStringEncoding,
            NSUTF32StringEncoding, NSUTF32BigEndianStringEncoding, NSUTF32LittleEndianStringEncoding,
        };
        for (int i = 0; i < 6; i++) {
            NSData *wide = [@"[\"é😀\"]" dataUsingEncoding:encodings[i]];
            CHECK([[NSJSONSerialization JSONObjectWithData:wide options:0 error:NULL] isEqual:@[ @"é😀" ]]);
        }
        NSMutableDictionary *tree = parsed(@"{\"a\":[\"b\"]}", NSJSONReadingMutableContainers | NSJSONReadingMutableLeaves);
        [tree[@"a"][0] appendString:@"c"];
        [tree[@"a"] addObject:tree[@"d"] = @1];
        CHECK_TEXT(@"{\"a\":[\"bc\",1],\"d\":1}", written(tree, 0));

        CHECK([parsed(@"7", NSJSONReadingFragmentsAllowed) isEqual:@7]);
        CHECK(parsed([repeated(@"[", 512) stringByAppendingString:repeated(@"]", 512)], 0));
        for (NSString *bad in @[ @"", @"7", @"[1] x", @"{1:2}", @"[\"\\ud83d\"]", repeated(@"[", 100000), @"[1,\n?" ])
            CHECK(!parsed(bad, 0) && error.code == NSPropertyListReadCorruptError);
        CHECK([error.localizedDescription containsString:@"line 2"]);

        tree[@"self"] = tree;
        for (id bad in @[ @"top", @[ @(NAN) ], @{@1 : @2}, @[ NSDate.date ], tree ]) {
            CHECK(![NSJSONSerialization isValidJSONObject:bad]);
            CHECK_RAISES(NSInvalidArgumentException, "in JSON write", written(bad, 0));
        }
        [tree removeAllObjects];
        error = nil;
    }
}
