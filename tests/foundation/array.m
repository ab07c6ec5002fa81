// flags: -fobjc-arc
// The everyday methods of arrays.
#import "collections.h"

static NSInteger scaled(id first, id second, void *sign) { return [(NSNumber *)first compare:second] * *(int *)sign; }

static NSComparator const ascending = ^(NSNumber *first, NSNumber *second) { return [first compare:second]; };

static void making(void) {
    NSArray *pair = @[ @1, @"two" ];
    CHECK(pair.count == 2 && [pair[1] isEqual:@"two"] && [pair.firstObject isEqual:@1]);
    CHECK(@[].firstObject == nil && @[].lastObject == nil && [NSArray new].count == 0 && [NSArray array].count == 0);
    CHECK_EQUAL(pair, [NSArray arrayWithObjects:@1, @"two", nil]);
    CHECK_EQUAL(pair, [[NSMutableArray alloc] initWithObjects:@1, @"two", nil]);
    CHECK_EQUAL(pair, [[NSArray arrayWithObject:@1] arrayByAddingObject:@"two"]);
    CHECK_EQUAL(pair, [@[ @1 ] arrayByAddingObjectsFromArray:@[ @"two" ]]);
    CHECK_EQUAL(pair, [[pair class] arrayWithArray:pair]);
    CHECK([pair copy] == pair && ![pair isKindOfClass:[NSMutableArray class]] && ![pair isEqual:@[ @1 ]]);
    CHECK([NSMutableArray arrayWithCapacity:NSUIntegerMax / 2].count == 0);

    NSMutableArray *changing = [pair mutableCopy];
    NSArray *frozen = [changing copy];
    [changing removeLastObject];
    CHECK_EQUAL(frozen, pair);
    CHECK(frozen.hash == pair.hash && ![frozen respondsToSelector:@selector(addObject:)]);

    NSArray *probes = @[ probe(1) ], *copies = [[NSArray alloc] initWithArray:probes copyItems:YES];
    CHECK([copies isEqualToArray:probes] && copies[0] != probes[0]);
}

static void reading(NSArray<NSNumber *> *array) {
    CHECK([array indexOfObject:@7] == 1 && [array indexOfObject:@7 inRange:NSMakeRange(2, 3)] == 3);
    CHECK([array indexOfObject:@8] == NSNotFound && [array containsObject:@9] && ![array containsObject:nil]);
    CHECK([array indexOfObjectIdenticalTo:array[2]] == 2);
    CHECK_EQUAL([array subarrayWithRange:NSMakeRange(1, 2)], @[ @7, @2 ]);
    CHECK_EQUAL([array objectsAtIndexes:indexes(@[ @0, @4 ])], @[ @5, @9 ]);
    CHECK_EQUAL(([array firstObjectCommonWithArray:@[ @9, @2 ]]), @2);
    CHECK_EQUAL([array componentsJoinedByString:@", "], @"5, 7, 2, 7, 9");
    CHECK_EQUAL(array.reverseObjectEnumerator.allObjects, @[ @9, @7, @2, @7, @5 ]);
    __unsafe_unretained NSNumber *some[2];
    [array getObjects:some range:NSMakeRange(3, 2)];
    CHECK(some[0] == array[3] && some[1] == array[4]);

    NSEnumerator *enumerator = array.objectEnumerator;
    for (NSNumber *number in enumerator)
        if (number.intValue == 2) break;
    CHECK_EQUAL(enumerator.allObjects, @[ @7, @9 ]);
    CHECK(enumerator.nextObject == nil);

    BOOL (^isSeven)(id, NSUInteger, BOOL *) = ^(id object, NSUInteger index, BOOL *stop) { return [object isEqual:@7]; };
    CHECK([array indexOfObjectPassingTest:isSeven] == 1);
    CHECK([array indexOfObjectWithOptions:NSEnumerationReverse passingTest:isSeven] == 3);
    CHECK([array indexOfObjectAtIndexes:indexes(@[ @0, @2 ]) options:0 passingTest:isSeven] == NSNotFound);
    CHECK_EQUAL([array indexesOfObjectsPassingTest:isSeven], indexes(@[ @1, @3 ]));
    __block long sum = 0;
    [array enumerateObjectsUsingBlock:^(NSNumber *number, NSUInteger index, BOOL *stop) {
        sum += number.longValue;
        *stop = index == 2;
    }];
    CHECK(sum == 14);

    int sign = -1;
    NSArray *inOrder = [array sortedArrayUsingComparator:ascending];
    CHECK_EQUAL(inOrder, @[ @2, @5, @7, @7, @9 ]);
    CHECK_EQUAL([array sortedArrayUsingFunction:scaled context:&sign], @[ @9, @7, @7, @5, @2 ]);
    NSUInteger (^search)(id, NSUInteger) = ^(id object, NSUInteger options) {
        return [inOrder indexOfObject:object inSortedRange:NSMakeRange(0, 5) options:options usingComparator:ascending];
    };
    CHECK(search(@7, NSBinarySearchingFirstEqual) == 2 && search(@7, NSBinarySearchingLastEqual) == 3);
    CHECK(search(@6, 0) == NSNotFound && search(@6, NSBinarySearchingInsertionIndex) == 2);
    CHECK(search(@7, NSBinarySearchingInsertionIndex | NSBinarySearchingLastEqual) == 4);
}

static void changing(NSMutableArray *array) {
    [array setArray:@[ @1, @2, @3 ]];
    array[3] = @4;
    array[0] = @0;
    [array addObjectsFromArray:array];
    [array removeObject:@3];
    CHECK_EQUAL(array, @[ @0, @2, @4, @0, @2, @4 ]);
    [array removeObjectsInArray:@[ @0, @9 ]];
    [array insertObjects:@[ @7, @8 ] atIndexes:indexes(@[ @1, @5 ])];
    CHECK_EQUAL(array, @[ @2, @7, @4, @2, @4, @8 ]);
    [array replaceObjectsAtIndexes:indexes(@[ @0, @2 ]) withObjects:@[ @5, @6 ]];
    [array replaceObjectsInRange:NSMakeRange(3, 2) withObjectsFromArray:@[ @0, @1, @2 ] range:NSMakeRange(1, 1)];
    [array exchangeObjectAtIndex:0 withObjectAtIndex:4];
    CHECK_EQUAL(array, @[ @8, @7, @6, @1, @5 ]);
    [array sortUsingSelector:@selector(compare:)];
    [array removeObjectIdenticalTo:array[2]];
    CHECK_EQUAL(array, @[ @1, @5, @7, @8 ]);
    [array removeObjectsInArray:array];
    [array removeLastObject];
    CHECK(array.count == 0);

    NSArray *inner = @[ [NSMutableArray array], [NSMutableArray array] ];
    [array setArray:inner];
    [array makeObjectsPerformSelector:@selector(addObject:) withObject:@1];
    CHECK_EQUAL(inner, @[ @[ @1 ], @[ @1 ] ]);
}

/// Comparators in real code often never answer "same", or answer with a truth value.
static void sortsLoosely(NSUInteger count, NSUInteger distinct) {
    NSMutableArray<Probe *> *probes = [NSMutableArray array];
    for (NSUInteger index = 0; index < count; index++) [probes addObject:probe(below(distinct) * count + index)];
#define KEY(object) ([(Probe *)(object) number] / count)
    NSArray *stable = [probes sortedArrayUsingComparator:^NSComparisonResult(id a, id b) { return KEY(a) > KEY(b); }];
    NSArray *loose = [probes sortedArrayUsingComparator:^NSComparisonResult(id a, id b) { return KEY(a) < KEY(b) ? -1 : 1; }];
    for (NSUInteger index = 1; index < count; index++)
        CHECK([stable[index - 1] number] < [stable[index] number] && KEY(loose[index]) == KEY(stable[index]));
}

@interface Stack : NSMutableArray
@property NSMutableArray *storage;
@end

@implementation Stack
- (instancetype)init { return [self initWithCapacity:0]; }
- (instancetype)initWithCapacity:(NSUInteger)capacity {
    self = [super init];
    _storage = [NSMutableArray array];
    return self;
}
- (NSUInteger)count { return _storage.count; }
- (id)objectAtIndex:(NSUInteger)index { return _storage[index]; }
- (void)addObject:(id)object { [_storage addObject:object]; }
- (void)insertObject:(id)object atIndex:(NSUInteger)index { [_storage insertObject:object atIndex:index]; }
- (void)removeObjectAtIndex:(NSUInteger)index { [_storage removeObjectAtIndex:index]; }
@end

@interface Squares : NSArray
@end

@implementation Squares
- (NSUInteger)count { return 3; }
- (id)objectAtIndex:(NSUInteger)index { return [NSString stringWithFormat:@"the square %lu", index * index]; }
@end

@interface NSArray<ObjectType> (Second)
- (ObjectType)second;
@end

@implementation NSArray (Second)
- (id)second { return self[1]; }
@end

int main(void) {
    @autoreleasepool {
        making();
        NSArray *numbers = @[ @5, @7, @2, @7, @9 ];
        for (NSArray *array in @[ numbers, [numbers mutableCopy], [Stack arrayWithArray:numbers] ]) {
            reading(array);
            CHECK_EQUAL(array.second, @7);
        }
        changing([NSMutableArray new]);
        changing([Stack array]);
        CHECK([[Stack arrayWithObject:@1] isKindOfClass:[Stack class]]);
        CHECK_EQUAL(enumerated([Squares new]), @[ @"the square 0", @"the square 1", @"the square 4" ]);
        CHECK_EQUAL([[Squares new] lastObject], @"the square 4");
        for (NSUInteger count = 2; count < 6000; count += count / 2)
            for (NSUInteger distinct = 1; distinct < 6000; distinct *= 4) sortsLoosely(count, distinct);
    }
    CHECK(liveProbes == 0);
}
