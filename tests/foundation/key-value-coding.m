// flags: -fobjc-arc
#import "raises.h"

#define SAME(actual, ...) CHECK([(actual) isEqual:(__VA_ARGS__)])

@interface Person : NSObject {
@public
    int _secret;
    NSString *motto;
    __weak id _watched;
}
@property (copy) NSString *name;
@property NSUInteger age;
@property float height;
@property (getter=isActive) BOOL active;
@property NSRect frame;
@property Person *boss;
@property (readonly) double score;
@property (copy) int (^answer)(void);
@end

@implementation Person
@end

@interface Sealed : Person
@property id last;
@end

@implementation Sealed
+ (BOOL)accessInstanceVariablesDirectly { return NO; }
- (id)valueForUndefinedKey:(NSString *)key { return key; }
- (void)setValue:(id)value forUndefinedKey:(NSString *)key { self.last = value; }
- (void)setNilValueForKey:(NSString *)key { self.last = key; }
@end

static Person *person(NSString *name, int age) {
    Person *made = [Person new];
    made.name = name, made.age = age;
    return made;
}

static void accessors_and_ivars(void) {
    Person *al = [Person new];
    [al setValuesForKeysWithDictionary:@{@"name" : @"Al", @"age" : @"30", @"height" : @1.5, @"active" : @"YES", @"boss" : NSNull.null}];
    CHECK([al.name isEqual:@"Al"] && al.age == 30 && al.height == 1.5 && al.active && !al.boss);
    SAME([al dictionaryWithValuesForKeys:(@[ @"age", @"height", @"active", @"boss" ])],
         @{@"age" : @30, @"height" : @1.5, @"active" : @YES, @"boss" : NSNull.null});
    [al setValue:@(NSUIntegerMax) forKey:@"age"];
    SAME([al valueForKey:@"age"], @(NSUIntegerMax));
    [al setValue:@(NSMakeRect(1, 2, 3, 4)) forKey:@"frame"];
    CHECK(al.frame.size.height == 4 && [[al valueForKey:@"frame"] rectValue].origin.y == 2);
    [al setValue:^{ return 42; } forKey:@"answer"];
    CHECK(al.answer() == 42);

    [al setValue:@-7 forKey:@"secret"];
    [al setValue:@2.5 forKey:@"score"];
    CHECK(al->_secret == -7 && al.score == 2.5 && [[al valueForKey:@"secret"] isEqual:@-7]);
    @autoreleasepool {
        NS_VALID_UNTIL_END_OF_SCOPE id watched = [NSObject new];
        [al setValue:[@"onward" mutableCopy] forKey:@"motto"];
        [al setValue:watched forKey:@"watched"];
        CHECK([al valueForKey:@"watched"] == watched);
    }
    CHECK([[al valueForKey:@"motto"] isEqual:@"onward"] && ![al valueForKey:@"watched"]);

    [al setValue:@"nobody" forKeyPath:@"boss.name"];
    CHECK(![al valueForKeyPath:@"boss.name.length"]);
    al.boss = [Person new];
    [al setValue:@"Bo" forKeyPath:@"boss.name"];
    SAME([al valueForKeyPath:@"boss.name.uppercaseString"], @"BO");
}

static void bad_keys(void) {
    Person *al = person(@"Al", 3);
    for (NSString *key in @[ @"nope", @"", @"é", @"setName:", @"dealloc" ])
        CHECK_RAISES(NSUndefinedKeyException, "not key value coding-compliant", [al valueForKey:key]);
    CHECK_RAISES(@"NSUnknownKeyException", "for the key nope.", [al setValue:@1 forKey:@"nope"]);
    CHECK_RAISES(NSInvalidArgumentException, "could not set nil", [al setValue:nil forKey:@"age"]);
    CHECK_RAISES(NSInvalidArgumentException, "needs an NSValue", [al setValue:@"x" forKey:@"frame"]);
    CHECK_RAISES(NSInvalidArgumentException, "size", [al setValue:@(NSMakePoint(1, 2)) forKey:@"frame"]);
    CHECK_RAISES(NSInvalidArgumentException, "median", [@[ al ] valueForKeyPath:@"@median.age"]);
    CHECK(al.age == 3);

    Sealed *sealed = [Sealed new];
    [sealed setValue:@1 forKey:@"secret"];
    CHECK(sealed->_secret == 0 && [sealed.last isEqual:@1] && [[sealed valueForKey:@"secret"] isEqual:@"secret"]);
    [sealed setValue:nil forKey:@"age"];
    SAME(sealed.last, @"age");
}

static void collections(void) {
    NSArray *people = @[ person(@"Al", 30), person(nil, 20), person(@"Al", 25) ];
    SAME([people valueForKey:@"name"], @[ @"Al", NSNull.null, @"Al" ]);
    SAME([[NSSet setWithArray:people] valueForKey:@"name"], [NSSet setWithObject:@"Al"]);
    NSDictionary *expected = @{
        @"@count" : @3, @"@sum.age" : @75, @"@avg.age" : @25, @"@min.age" : @20, @"@max.age" : @30,
        @"@unionOfObjects.name" : @[ @"Al", @"Al" ], @"@distinctUnionOfObjects.name" : @[ @"Al" ],
        @"name.length" : @[ @2, NSNull.null, @2 ], @"age.@sum.self" : @75,
    };
    for (NSString *path in expected)
        SAME([@{@"all" : people} valueForKeyPath:[@"all." stringByAppendingString:path]], expected[path]);
    SAME(([@[ @1, @0.5 ] valueForKeyPath:@"@sum.self"]), @1.5);
    SAME(([@[ @[ @1, @2 ], @[ @2 ] ] valueForKeyPath:@"@distinctUnionOfArrays.self"]), @[ @1, @2 ]);
    CHECK(![@[] valueForKeyPath:@"@max.self"] && [[@{@"count" : @9} valueForKey:@"@count"] isEqual:@1]);
    [people setValue:@1 forKey:@"age"];
    SAME([people valueForKey:@"age"], @[ @1, @1, @1 ]);
    NSDictionary *nested = @{@"a" : [NSMutableDictionary dictionary]};
    [nested setValue:@1 forKeyPath:@"a.b"];
    SAME(nested, @{@"a" : @{@"b" : @1}});
}

static void sorting(void) {
    NSArray *people = @[ person(@"bo", 30), person(@"Cy", 20), person(@"Al", 30), person(nil, 30) ];
    NSSortDescriptor *oldest = [NSSortDescriptor sortDescriptorWithKey:@"age" ascending:NO];
    NSSortDescriptor *byName = [[NSSortDescriptor alloc] initWithKey:@"name" ascending:YES selector:@selector(caseInsensitiveCompare:)];
    NSArray *both = @[ oldest, byName ], *order = @[ people[3], people[2], people[0], people[1] ];
    SAME([people sortedArrayUsingDescriptors:both], order);
    SAME([[NSSet setWithArray:people] sortedArrayUsingDescriptors:both], order);
    SAME([people sortedArrayUsingDescriptors:@[ oldest.reversedSortDescriptor ]], @[ people[1], people[0], people[2], people[3] ]);
    CHECK([oldest compareObject:people[0] toObject:people[1]] == NSOrderedAscending && oldest.selector == @selector(compare:));
    NSMutableOrderedSet *set = [NSMutableOrderedSet orderedSetWithArray:people];
    [set sortUsingDescriptors:both];
    SAME(set.array, order);

    NSMutableArray *words = [@[ @"ccc", @"a", @"bb" ] mutableCopy];
    NSComparator byLength = ^(NSString *first, NSString *second) { return [@(first.length) compare:@(second.length)]; };
    [words sortUsingDescriptors:@[ [NSSortDescriptor sortDescriptorWithKey:nil ascending:YES comparator:byLength] ]];
    CHECK_RAISES(NSUndefinedKeyException, "age", [words sortUsingDescriptors:both]);
    CHECK_RAISES(NSInvalidArgumentException, "not an NSSortDescriptor", [words sortUsingDescriptors:(id) @[ @"age" ]]);
    SAME(words, @[ @"a", @"bb", @"ccc" ]);
}

int main(void) {
    @autoreleasepool {
        accessors_and_ivars();
        bad_keys();
        collections();
        sorting();
    }
}
