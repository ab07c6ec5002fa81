// flags: -fobjc-arc
// The everyday methods of sets, counted sets, ordered sets and index sets.
#import "collections.h"

@interface Bag : NSMutableSet
@property NSMutableArray *storage;
@end

@implementation Bag
- (instancetype)initWithCapacity:(NSUInteger)capacity {
    self = [super init];
    _storage = [NSMutableArray array];
    return self;
}
- (NSUInteger)count { return _storage.count; }
- (id)member:(id)object { return [_storage containsObject:object] ? object : nil; }
- (NSEnumerator *)objectEnumerator { return _storage.objectEnumerator; }
- (void)addObject:(id)object { [_storage removeObject:object], [_storage addObject:object]; }
- (void)removeObject:(id)object { [_storage removeObject:object]; }
@end

static void reading(NSSet<NSNumber *> *set) {
    CHECK(set.count == 3 && [set containsObject:@2] && ![set containsObject:@4] && ![set containsObject:nil]);
    CHECK([set member:@2.0] && [set containsObject:set.anyObject]);
    CHECK_EQUAL(sorted(set.allObjects), @[ @1, @2, @3 ]);
    CHECK_EQUAL(sorted(enumerated(set)), @[ @1, @2, @3 ]);
    CHECK([set intersectsSet:SET(@3, @4)] && ![set intersectsSet:SET(@4)] && ![set intersectsSet:SET()]);
    CHECK([set isSubsetOfSet:[set setByAddingObject:@4]] && ![set isSubsetOfSet:SET(@1, @2, @4)]);
    CHECK_EQUAL([[set setByAddingObjectsFromSet:SET(@3, @4)] setByAddingObjectsFromArray:@[ @5 ]], SET(@1, @2, @3, @4, @5));
    CHECK_EQUAL([set objectsPassingTest:^BOOL(NSNumber *number, BOOL *stop) { return number.intValue > 1; }], SET(@2, @3));
    CHECK_EQUAL([set copy], [set mutableCopy]);
}

static void changing(NSMutableSet *set) {
    [set setSet:SET(@1, @2, @3)];
    [set unionSet:SET(@4, @5)];
    [set minusSet:SET(@1, @9)];
    [set intersectSet:SET(@2, @4, @5, @6)];
    [set minusSet:SET(@5, @6, @7, @8)];
    CHECK_EQUAL(set, SET(@2, @4));
    [set minusSet:set];
    CHECK(set.count == 0 && set.anyObject == nil);
}

static void counted(void) {
    NSCountedSet *set = [[NSCountedSet alloc] initWithArray:@[ @1, @1, @2, @1 ]];
    CHECK(set.count == 2 && [set countForObject:@1] == 3 && [set countForObject:@3] == 0);
    NSCountedSet *before = [set copy];
    [set removeObject:@1], [set removeObject:@2];
    CHECK(set.count == 1 && [set countForObject:@1] == 2 && [before countForObject:@1] == 3);
    [set unionSet:before];
    CHECK([set countForObject:@1] == 5 && ![set isEqual:before] && [[NSCountedSet setWithSet:set] isEqual:set]);
}

static void ordered(void) {
    NSOrderedSet *fixed = [NSOrderedSet orderedSetWithArray:@[ @3, @1, @3, @2 ]];
    CHECK_EQUAL(fixed.array, @[ @3, @1, @2 ]);
    CHECK_EQUAL(fixed.reversedOrderedSet, [NSOrderedSet orderedSetWithObjects:@2, @1, @3, nil]);
    CHECK([fixed indexOfObject:@2] == 2 && [fixed indexOfObject:@9] == NSNotFound && [fixed[1] isEqual:@1]);
    CHECK([fixed isSubsetOfSet:SET(@1, @2, @3)] && [fixed intersectsOrderedSet:fixed] && [fixed.set isEqual:SET(@1, @2, @3)]);

    NSMutableOrderedSet *set = [fixed mutableCopy];
    [set addObjectsFromArray:@[ @1, @5, @4 ]];
    [set insertObject:@4 atIndex:0];
    set[1] = @6;
    CHECK_EQUAL(enumerated(set), @[ @3, @6, @2, @5, @4 ]);
    [set moveObjectsAtIndexes:indexes(@[ @0, @2 ]) toIndex:2];
    CHECK_EQUAL(set.array, @[ @6, @5, @3, @2, @4 ]);
    [set minusOrderedSet:fixed];
    [set sortUsingComparator:^(NSNumber *first, NSNumber *second) { return [first compare:second]; }];
    [set intersectSet:SET(@6, @4, @1)];
    CHECK_EQUAL(set.array, @[ @4, @6 ]);
}

static void indexSets(void) {
    NSMutableIndexSet *set = [indexes(@[ @1, @2, @3, @7, @9 ]) mutableCopy];
    CHECK(set.count == 5 && set.firstIndex == 1 && set.lastIndex == 9 && [NSIndexSet new].firstIndex == NSNotFound);
    CHECK([set indexGreaterThanIndex:3] == 7 && [set indexLessThanIndex:7] == 3 && [set indexLessThanIndex:0] == NSNotFound);
    CHECK([set indexGreaterThanIndex:NSUIntegerMax] == NSNotFound && [set indexLessThanOrEqualToIndex:NSNotFound] == 9);
    CHECK([set containsIndexesInRange:NSMakeRange(1, 3)] && ![set containsIndexesInRange:NSMakeRange(2, 3)]);
    CHECK([set containsIndexes:indexes(@[ @2, @9 ])] && ![set intersectsIndexesInRange:NSMakeRange(4, 3)]);
    CHECK([set countOfIndexesInRange:NSMakeRange(3, 5)] == 2);
    CHECK([set indexPassingTest:^BOOL(NSUInteger index, BOOL *stop) { return index > 3; }] == 7);

    NSUInteger buffer[4];
    NSRange rest = NSMakeRange(2, 10);
    CHECK([set getIndexes:buffer maxCount:3 inIndexRange:&rest] == 3 && buffer[2] == 7 && rest.location == 8);
    NSMutableArray *seen = [NSMutableArray array];
    [set enumerateIndexesWithOptions:NSEnumerationReverse usingBlock:^(NSUInteger index, BOOL *stop) {
        [seen addObject:@(index)];
        *stop = index == 2;
    }];
    CHECK_EQUAL(seen, @[ @9, @7, @3, @2 ]);

    NSIndexSet *before = [set copy];
    [set shiftIndexesStartingAtIndex:7 by:-4];
    CHECK_EQUAL(set, indexes(@[ @1, @2, @3, @5 ]));
    [set shiftIndexesStartingAtIndex:2 by:2];
    CHECK_EQUAL(set, indexes(@[ @1, @4, @5, @7 ]));
    [set removeIndexes:before];
    CHECK_EQUAL(set, [NSIndexSet indexSetWithIndexesInRange:NSMakeRange(4, 2)]);
}

int main(void) {
    @autoreleasepool {
        NSSet *set = [NSSet setWithObjects:@1, @2, @3, @2, nil];
        for (id each in @[ set, [set mutableCopy], [Bag setWithSet:set], [NSCountedSet setWithSet:set] ]) reading(each);
        for (id each in @[ [NSMutableSet new], [Bag setWithCapacity:0], [NSCountedSet set] ]) changing(each);
        counted();
        ordered();
        indexSets();
    }
}
