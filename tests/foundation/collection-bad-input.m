// flags: -fobjc-arc -fobjc-arc-exceptions
// Bad arguments and mutation during enumeration raise Apple's exceptions, and leave the collection as it was.
#import "collections.h"

static id volatile none;

#define RANGE(...) CHECK_RAISES(NSRangeException, "beyond", __VA_ARGS__)
#define INVALID(text, ...) CHECK_RAISES(NSInvalidArgumentException, text, __VA_ARGS__)
#define MUTATED(...) CHECK_RAISES(NSGenericException, "mutated while being enumerated", __VA_ARGS__)

static void outOfRange(void) {
    NSArray *fixed = @[ @1, @2 ];
    NSMutableArray *array = [fixed mutableCopy];
    for (NSArray *each in @[ fixed, array ]) {
        CHECK_RAISES(NSRangeException, "index 2 beyond bounds [0 .. 1]", (void)each[2]);
        RANGE([each objectAtIndex:NSUIntegerMax]);
        RANGE([each subarrayWithRange:NSMakeRange(1, NSUIntegerMax)]);
        RANGE([each indexOfObject:@1 inRange:NSMakeRange(3, 0)]);
        RANGE([each objectsAtIndexes:[NSIndexSet indexSetWithIndexesInRange:NSMakeRange(0, NSNotFound)]]);
    }
    CHECK_RAISES(NSRangeException, "index 0 beyond bounds for empty array", (void)@[][0]);
    RANGE(array[3] = @0);
    RANGE([array insertObject:@0 atIndex:3]);
    RANGE([array removeObjectAtIndex:2]);
    RANGE([array replaceObjectAtIndex:2 withObject:@0]);
    RANGE([array exchangeObjectAtIndex:0 withObjectAtIndex:2]);
    RANGE([array removeObjectsInRange:NSMakeRange(1, 2)]);
    RANGE([array removeObjectsAtIndexes:indexes(@[ @0, @2 ])]);
    RANGE([array insertObjects:fixed atIndexes:indexes(@[ @0, @4 ])]);
    RANGE([array replaceObjectsAtIndexes:indexes(@[ @0, @2 ]) withObjects:@[ @8, @9 ]]);
    INVALID("differs", [array insertObjects:fixed atIndexes:indexes(@[ @0 ])]);
    CHECK_EQUAL(array, fixed);

    NSMutableOrderedSet *ordered = [NSMutableOrderedSet orderedSetWithArray:fixed];
    RANGE([ordered insertObject:@0 atIndex:3]);
    RANGE([ordered removeObjectAtIndex:NSUIntegerMax]);
    RANGE([ordered moveObjectsAtIndexes:indexes(@[ @0 ]) toIndex:2]);
    CHECK_EQUAL(ordered.array, fixed);
    RANGE([[NSPointerArray weakObjectsPointerArray] pointerAtIndex:0]);
    RANGE([[NSMutableIndexSet indexSet] addIndex:NSNotFound]);
    RANGE(CFArrayGetValueAtIndex((__bridge CFArrayRef)fixed, -1));
    CHECK_RAISES(NSMallocException, "no memory", [NSPointerArray weakObjectsPointerArray].count = NSUIntegerMax);
    INVALID("not supported", [NSHashTable hashTableWithOptions:NSPointerFunctionsWeakMemory | NSPointerFunctionsIntegerPersonality]);
}

static void nilMembers(void) {
    INVALID("nil object from objects[1]", (void)@[ probe(1), none ]);
    INVALID("nil object from objects[1]", (void)@{probe(1) : @1, @2 : none});
    INVALID("nil object from objects[0]", (void)@{none : probe(1)});
    INVALID("nil object", [NSSet setWithObject:none]);
    INVALID("cannot be nil", [@[] arrayByAddingObject:none]);
    INVALID("must be non-nil", [NSDictionary dictionaryWithObjectsAndKeys:@1, @"a", @2, nil]);
    INVALID("differs", [NSDictionary dictionaryWithObjects:@[ @1 ] forKeys:@[]]);

    NSMutableArray *array = [@[ @1 ] mutableCopy];
    INVALID("object cannot be nil", [array addObject:none]);
    INVALID("object cannot be nil", [array insertObject:none atIndex:0]);
    INVALID("object cannot be nil", array[0] = none);
    CHECK_EQUAL(array, @[ @1 ]);

    NSMutableDictionary *dictionary = [@{@"a" : @1} mutableCopy];
    INVALID("object cannot be nil (key: a)", [dictionary setObject:none forKey:@"a"]);
    INVALID("key cannot be nil", dictionary[none] = @1);
    INVALID("key cannot be nil", [dictionary removeObjectForKey:none]);
    INVALID("copyWithZone:", dictionary[(id)[NSObject new]] = probe(1));
    CHECK([dictionary isEqual:@{@"a" : @1}] && dictionary[none] == nil);

    for (id set in @[ [NSMutableSet set], [NSCountedSet set], [NSMutableOrderedSet orderedSet] ]) {
        INVALID("object cannot be nil", [set addObject:none]);
        CHECK([set count] == 0);
    }
}

static void wrongClass(void) {
    INVALID("unrecognized selector", [(NSMutableArray *)@[] addObject:@1]);
    INVALID("unrecognized selector", [(NSMutableDictionary *)@{} setObject:@1 forKey:@1]);
    INVALID("unrecognized selector", [(NSMutableSet *)SET() addObject:@1]);
    INVALID("unrecognized selector", [NSArray arrayWithArray:(id)[NSObject new]]);
    INVALID("unrecognized selector", sorted(@[ probe(1), probe(2) ]));
}

static void mutation(void) {
    NSMutableArray *array = [@[ @1, @2, @3 ] mutableCopy];
    MUTATED(for (id each in array) [array addObject:each]);
    MUTATED(for (id each in array.objectEnumerator) [array removeObject:each]);
    MUTATED([array enumerateObjectsUsingBlock:^(id each, NSUInteger index, BOOL *stop) { [array addObject:@4]; }]);
    CHECK_EQUAL(array, @[ @2, @3, @4 ]);

    NSMutableDictionary *dictionary = [@{@1 : @1, @2 : @2} mutableCopy];
    MUTATED(for (id key in dictionary) dictionary[@3] = key);
    MUTATED([dictionary enumerateKeysAndObjectsUsingBlock:^(id key, id value, BOOL *stop) { dictionary[@4] = key; }]);
    CHECK(dictionary.count == 4);

    for (id set in @[ [NSMutableSet new], [NSCountedSet new], [NSMutableOrderedSet new], [NSHashTable weakObjectsHashTable] ]) {
        [set addObject:@1], [set addObject:@2], [set addObject:@3];
        MUTATED(for (id each in set) [set removeObject:each]);
        CHECK([set count] == 2);
    }
}

/// Mac code relies on each of these.
static void allowedChanges(void) {
    NSMutableArray *array = [@[ @1, @2, @3, @4 ] mutableCopy];
    [array enumerateObjectsUsingBlock:^(NSNumber *each, NSUInteger index, BOOL *stop) { array[index] = @(each.intValue * 3); }];
    [array enumerateObjectsUsingBlock:^(id each, NSUInteger index, BOOL *stop) { [array removeObject:each], *stop = YES; }];
    for (NSNumber *each in array.reverseObjectEnumerator)
        if (each.intValue % 2) [array removeObject:each];
    CHECK_EQUAL(array, @[ @6, @12 ]);
    [array enumerateObjectsWithOptions:NSEnumerationReverse usingBlock:^(id each, NSUInteger index, BOOL *stop) {
        [array removeObjectAtIndex:index];
    }];
    CHECK(array.count == 0);

    NSMutableDictionary *dictionary = [@{@1 : @0, @2 : @0} mutableCopy];
    [dictionary enumerateKeysAndObjectsUsingBlock:^(id key, id value, BOOL *stop) { dictionary[key] = key; }];
    CHECK_EQUAL(dictionary, @{@1 : @1, @2 : @2});
}

int main(void) {
    @autoreleasepool {
        outOfRange();
        nilMembers();
        wrongClass();
        mutation();
        allowedChanges();
    }
    CHECK(liveProbes == 0);
}
