// flags: -fobjc-arc
#import "text.h"

#define CHECK_NAMES(expected, ...)                                                                            \
    CHECK_TEXT(expected, [[[people filteredArrayUsingPredicate:[NSPredicate predicateWithFormat:__VA_ARGS__]] \
                             valueForKey:@"name"] componentsJoinedByString:@" "])

int main(void) {
    @autoreleasepool {
        NSArray *people = @[
            @{@"name" : @"Ann", @"age" : @30, @"tags" : @[ @"a", @"b" ], @"note" : @YES},
            @{@"name" : @"Émile", @"age" : @17, @"tags" : @[ @"b" ]},
            @{@"name" : @"bo", @"age" : @45.5, @"tags" : @[]},
        ];
        CHECK_NAMES(@"Ann", @"age >= %d and %K != %@ && age < %f", 18, @"name", @"bo", 99.0);
        CHECK_NAMES(@"Ann bo", @"note == YES OR age > 40 AND NOT (SELF.name.length = 3)");
        CHECK_NAMES(@"Émile bo", @"note == nil");
        CHECK_NAMES(@"Ann Émile", @"age BETWEEN {17, 30.0}");
        CHECK_NAMES(@"Ann bo", @"name IN[c] {'ann', \"BO\"}");
        CHECK_NAMES(@"Émile", @"name BEGINSWITH[cd] 'em' AND name ENDSWITH 'le' AND name CONTAINS 'mi'");
        CHECK_NAMES(@"Ann", @"name LIKE[c] 'a?*' AND name MATCHES %@ AND tags CONTAINS 'a'", @"\\w{3}");
        CHECK_NAMES(@"Ann Émile", @"ANY tags == 'b'");
        CHECK_NAMES(@"Émile bo", @"ALL tags == 'b'");
        CHECK_NAMES(@"bo", @"NONE tags == 'b' AND tags.@count == 0 AND TRUEPREDICATE");

        NSPredicate *digits = [NSPredicate predicateWithFormat:@"SELF MATCHES %@", @"^\\d*$"];
        CHECK([digits evaluateWithObject:@"12"] && [digits evaluateWithObject:@""]);
        CHECK(![digits evaluateWithObject:@"12\n"] && ![digits evaluateWithObject:@"\n"]);
        CHECK([[NSPredicate predicateWithFormat:@"SELF == 'a\\r\\n'"] evaluateWithObject:@"a\r\n"]);

        NSString *deep = [@"" stringByPaddingToLength:100000 withString:@"(" startingAtIndex:0];
        for (NSString *bad in @[ @"", @"a", @"a == 'b", @"a + 1 == 2", @"a == %@", @"(a == 1", deep ])
            CHECK_RAISES(NSInvalidArgumentException, "Unable to parse", [NSPredicate predicateWithFormat:bad argumentArray:@[]]);

        NSPredicate *odd = [NSPredicate predicateWithBlock:^BOOL(id number, id bindings) { return [number intValue] % 2; }];
        NSPredicate *small = [NSPredicate predicateWithFormat:@"SELF < %@" argumentArray:@[ @4 ]];
        NSMutableArray *numbers = [@[ @1, @2, @3, @5 ] mutableCopy];
        CHECK([[NSSet setWithArray:numbers] filteredSetUsingPredicate:[NSCompoundPredicate notPredicateWithSubpredicate:odd]].count == 1);
        NSPredicate *both = [NSCompoundPredicate andPredicateWithSubpredicates:@[ odd, small ]];
        [numbers filterUsingPredicate:both];
        CHECK([numbers isEqual:@[ @1, @3 ]] && [both isKindOfClass:NSCompoundPredicate.class]);
    }
}
