// flags: -fobjc-arc
// Collections describe themselves in Apple's layout, even when they are in themselves or nested very deep.
#import "collections.h"

@interface Owner : NSObject
@property NSMutableArray *items;
@end

@implementation Owner
- (NSString *)description { return [NSString stringWithFormat:@"owner of %@", _items]; }
@end

static void layout(void) {
    CHECK_EQUAL(@[].description, @"(\n)");
    CHECK_EQUAL(@{}.description, @"{\n}");
    CHECK_EQUAL((@[ @1, @-1.5, @"word", @"two words", @"", @"é\"\n", probe(1) ].description),
                @"(\n    1,\n    \"-1.5\",\n    word,\n    \"two words\",\n    \"\",\n    \"\\U00e9\\\"\\n\",\n"
                @"    \"<probe 1>\"\n)");
    CHECK_EQUAL((@{@"b" : @[ @1, @{@"c" : [NSNull null]} ], @"a_1" : @"x"}.description),
                @"{\n    \"a_1\" = x;\n    b =     (\n        1,\n                {\n            c = \"<null>\";\n"
                @"        }\n    );\n}");
    CHECK_EQUAL([SET(probe(1)) description], @"{(\n    <probe 1>\n)}");
    CHECK_EQUAL(@[ SET(@1) ].description, @"(\n    \"{(\\n    1\\n)}\"\n)");
    CHECK_EQUAL(([[NSOrderedSet orderedSetWithArray:@[ @2, @"a b" ]] description]), @"{(\n    2,\n    \"a b\"\n)}");
    CHECK(strstr(indexes(@[ @1, @2, @5 ]).description.UTF8String, "[number of indexes: 3 (in 2 ranges), indexes: (1-2 5)]"));
    CHECK(strstr([NSCountedSet setWithArray:@[ @7, @7 ]].description.UTF8String, "> (7 [2])"));
}

static void cycles(void) {
    NSMutableArray *array = [NSMutableArray array], *twin = [NSMutableArray array];
    [array addObject:array], [twin addObject:twin];
    CHECK_EQUAL(array.description, @"(\n        (...)\n)");
    CHECK([array isEqual:array]);
    CHECK_RAISES(NSInvalidArgumentException, "nested more than", [array isEqual:twin]);
    [array removeAllObjects], [twin removeAllObjects];

    Owner *owner = [Owner new];
    owner.items = [NSMutableArray arrayWithObject:owner];
    CHECK_EQUAL(owner.items.description, @"(\n    \"owner of (...)\"\n)");
    owner.items = nil;

    NSMapTable *table = [NSMapTable strongToWeakObjectsMapTable];
    [table setObject:table forKey:@1];
    CHECK(strstr(table.description.UTF8String, "1 -> NSMapTable {\n...}"));
}

static id wrapped(id inner, int kind) {
    switch (kind % 7) {
    case 0: return @[ inner ];
    case 1: return [NSMutableSet setWithObject:inner];
    case 2: return @{@"key" : inner};
    case 3: return [NSSet setWithObject:inner];
    case 4: return [NSMutableArray arrayWithObject:inner];
    case 5: return [NSOrderedSet orderedSetWithObject:inner];
    default: return [NSMutableDictionary dictionaryWithObject:inner forKey:@1];
    }
}

static void depth(void) {
    id nest = probe(0);
    for (int level = 0; level < 200000; level++) @autoreleasepool { nest = wrapped(nest, level); }
    CHECK(strstr([nest description].UTF8String, "...") && [nest description].length < 1000000);
}

int main(void) {
    @autoreleasepool {
        layout();
        cycles();
        depth();
    }
    CHECK(liveProbes == 0);
}
