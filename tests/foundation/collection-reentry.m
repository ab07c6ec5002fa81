// flags: -fobjc-arc -fobjc-arc-exceptions
// A comparator, -hash, -isEqual:, -copyWithZone: or -dealloc may throw or reach back into its collection.
#import "collections.h"

static void fail(void) { [NSException raise:@"Refusal" format:@"no"]; }

static NSMutableArray<Probe *> *shuffled(NSUInteger count) {
    NSMutableArray *array = [NSMutableArray array];
    for (NSUInteger index = 0; index < count; index++) [array insertObject:probe(index) atIndex:below(index + 1)];
    return array;
}

static void comparators(NSUInteger count) {
    NSMutableArray *array = shuffled(count);
    NSArray *before = [array copy];
    __block NSUInteger calls = below(count - 1) + 1;
    CHECK_RAISES(@"Refusal", "no", [array sortUsingComparator:^NSComparisonResult(Probe *a, Probe *b) {
        if (--calls == 0) fail();
        return a.number > b.number;
    }]);
    CHECK_RAISES(NSGenericException, "mutated", [array sortUsingComparator:^NSComparisonResult(id a, id b) {
        return [array removeAllObjects], 0;
    }]);
    CHECK_EQUAL(array, before);

    for (NSComparator liar in @[
             ^NSComparisonResult(id a, id b) { return (NSInteger)below(3) - 1; },
             ^NSComparisonResult(id a, id b) { return NSOrderedDescending; },
             ^NSComparisonResult(Probe *a, Probe *b) { return (a.number + 1) % 3 == b.number % 3 ? -1 : 1; },
             ^NSComparisonResult(Probe *a, Probe *b) { return (a.number > b.number) ^ !below(50); },
         ]) {
        [array sortUsingComparator:liar];
        CHECK(array.count == count && [[NSSet setWithArray:array] isEqual:[NSSet setWithArray:before]]);
    }
}

static void add(id collection, id object) {
    [collection respondsToSelector:@selector(addObject:)] ? [collection addObject:object] : [collection setObject:object forKey:object];
}

static void hashing(id collection) {
    Probe *grower = probe(1000), *thrower = probe(1), *meddler = probe(2);
    grower.onHash = ^{
        for (NSUInteger number = [collection count]; number < 100; number++) add(collection, probe(number));
    };
    add(collection, grower);
    grower.onHash = nil;
    CHECK([collection count] == 101);

    thrower.onHash = ^{ fail(); };
    CHECK_RAISES(@"Refusal", "no", add(collection, thrower));
    meddler.onEqual = ^{ [collection removeAllObjects]; };
    CHECK_RAISES(NSGenericException, "mutated", add(collection, meddler));
    meddler.onEqual = ^{ CHECK([collection count] == 101); };
    add(collection, meddler);
    meddler.onEqual = nil;
    CHECK([collection count] == 101 && enumerated(collection).count == 101);
}

static void copying(void) {
    NSMutableDictionary *dictionary = [NSMutableDictionary dictionary];
    Probe *key = probe(1);
    key.onCopy = ^{ dictionary[probe(1)] = @"inner"; };
    dictionary[key] = @"outer";
    CHECK(dictionary.count == 1);
}

static void deallocating(Class class) {
    id collection = [class new];
    @autoreleasepool {
        for (NSUInteger number = 0; number < 20; number++) {
            Probe *member = probe(number);
            member.onDealloc = ^{
                [collection removeAllObjects];
                add(collection, @"left behind");
            };
            add(collection, member);
        }
    }
    @autoreleasepool { [collection removeAllObjects]; }
    CHECK_EQUAL(enumerated(collection), @[ @"left behind" ]);

    @autoreleasepool {
        __unsafe_unretained id dying = collection;
        Probe *member = probe(0);
        member.onDealloc = ^{
            CHECK([dying count] == 0);
            add(dying, probe(1));
        };
        add(collection, member);
    }
}

static void replacing(void) {
    NSMutableArray *array = [NSMutableArray array];
    NSMutableDictionary *dictionary = [NSMutableDictionary dictionary];
    @autoreleasepool {
        Probe *element = probe(1), *value = probe(2);
        element.onDealloc = ^{ [array removeAllObjects]; };
        value.onDealloc = ^{ [dictionary removeAllObjects]; };
        array[0] = element, dictionary[@1] = value;
    }
    array[0] = @0, dictionary[@1] = @0;
    CHECK(array.count == 0 && dictionary.count == 0);
}

int main(void) {
    @autoreleasepool {
        for (NSUInteger count = 2; count < 5000; count += 1 + count / 4) @autoreleasepool { comparators(count); }
        NSArray *hashed = @[
            [NSMutableSet class], [NSCountedSet class], [NSMutableOrderedSet class], [NSMutableDictionary class],
            [NSHashTable class], [NSMapTable class]
        ];
        for (Class class in hashed) hashing([class new]);
        for (Class class in [hashed arrayByAddingObject:[NSMutableArray class]]) deallocating(class);
        copying();
        replacing();
    }
    CHECK(liveProbes == 0);
}
