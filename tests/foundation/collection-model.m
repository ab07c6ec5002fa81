// flags: -fobjc-arc
// Seeded random operations on each mutable collection agree with a model made of C arrays.
#import "collections.h"

enum { STEPS = 6000, KEYS = 150, ROOM = 1000 };

/// A tagged number, a string, or an object whose hash is a multiple of 4096.
static id objectFor(NSUInteger key) {
    if (key % 3 == 0) return @(key);
    return key % 3 == 1 ? [NSString stringWithFormat:@"the key %lu", key] : probe(key * 4096);
}

static NSUInteger list[ROOM], length;

static void insertAt(NSUInteger index, NSUInteger key) {
    memmove(list + index + 1, list + index, (length++ - index) * sizeof *list);
    list[index] = key;
}

static void removeAt(NSUInteger index) { memmove(list + index, list + index + 1, (--length - index) * sizeof *list); }

static NSUInteger find(NSUInteger key) {
    for (NSUInteger index = 0; index < length; index++)
        if (list[index] == key) return index;
    return NSNotFound;
}

/// `array` may be an ordered set, which has these methods too.
static void stepList(NSMutableArray *array, BOOL isSet) {
    NSUInteger key = below(KEYS), index = below(length + 1), other = below(length + 1);
    NSRange range = NSMakeRange(index, below(MIN(length - index, 6u) + 1));
    BOOL isRefused = isSet && find(key) != NSNotFound;
    switch (length > ROOM / 4 ? 6 : below(12)) {
    case 0: index = 0; // fall through
    case 1: case 2:
        [array insertObject:objectFor(key) atIndex:index];
        if (!isRefused) insertAt(index, key);
        break;
    case 3: case 4:
        [array addObject:objectFor(key)];
        if (!isRefused) insertAt(length, key);
        break;
    case 5:
        [array removeObject:objectFor(key)];
        while (find(key) != NSNotFound) removeAt(find(key));
        break;
    case 6:
        [array removeObjectsInRange:range];
        while (range.length--) removeAt(index);
        break;
    case 7:
        if (MAX(index, other) == length) break;
        [array exchangeObjectAtIndex:index withObjectAtIndex:other];
        key = list[index], list[index] = list[other], list[other] = key;
        break;
    case 8:
        if (index < length && !isRefused) array[index] = objectFor(list[index] = key);
        break;
    case 9: {
        NSMutableIndexSet *doomed = [NSMutableIndexSet indexSet];
        for (index = length; index--;)
            if (!below(60)) [doomed addIndex:index], removeAt(index);
        [array removeObjectsAtIndexes:doomed];
        break;
    }
    default: {
        if (isSet) break;
        NSMutableArray *new = [NSMutableArray array];
        NSMutableIndexSet *places = [NSMutableIndexSet indexSet];
        BOOL replaces = below(2);
        for (other = 0; replaces && other < range.length; other++) removeAt(index);
        for (other = below(5); other-- && index <= length; index += replaces ? 1 : 1 + below(9))
            insertAt(index, key = below(KEYS)), [new addObject:objectFor(key)], [places addIndex:index];
        replaces ? [array replaceObjectsInRange:range withObjectsFromArray:new] : [array insertObjects:new atIndexes:places];
    }
    }
    CHECK(array.count == length && [array indexOfObject:objectFor(key)] == find(key));
    if (below(20)) return;
    index = 0;
    for (id object in below(2) ? array : [array copy]) CHECK_EQUAL(object, objectFor(list[index++]));
    CHECK(index == length);
}

static void stepHashed(NSUInteger step) {
    static NSUInteger values[KEYS], counts[KEYS];
    static NSMutableDictionary *dictionary;
    static NSMapTable *map;
    static NSMutableSet *set;
    static NSCountedSet *counted;
    static NSHashTable *table;
    static NSMutableIndexSet *indexSet;
    if (step == 0) {
        dictionary = [NSMutableDictionary new], map = [NSMapTable strongToStrongObjectsMapTable], set = [NSMutableSet new];
        counted = [NSCountedSet new], table = [NSHashTable hashTableWithOptions:0], indexSet = [NSMutableIndexSet new];
    }
    NSUInteger key = below(KEYS), present = 0;
    id object = objectFor(key);
    // The tables fill and drain by turns, so that they grow and shrink.
    if (below(100) < (step / 1000 % 2 ? 1 : 80)) {
        values[key] = step + 1, counts[key]++;
        dictionary[object] = @(step + 1), [map setObject:@(step + 1) forKey:object];
        [set addObject:object], [counted addObject:object], [table addObject:object], [indexSet addIndex:key];
    } else {
        values[key] = 0, counts[key] -= counts[key] > 0;
        dictionary[object] = nil, [map removeObjectForKey:object];
        [set removeObject:object], [counted removeObject:object], [table removeObject:object], [indexSet removeIndex:key];
    }
    if (!below(200)) dictionary = [[dictionary copy] mutableCopy], set = [[set copy] mutableCopy], map = [map copy];

    object = objectFor(key = below(KEYS));
    CHECK([dictionary[object] unsignedLongValue] == values[key] && [[map objectForKey:object] unsignedLongValue] == values[key]);
    CHECK([set containsObject:object] == !!values[key] && [table containsObject:object] == !!values[key]);
    CHECK([counted countForObject:object] == counts[key] && [indexSet containsIndex:key] == !!values[key]);
    for (key = 0; key < KEYS; key++) present += !!values[key];
    CHECK(indexSet.count == present);
    for (id each in @[ dictionary, map, set, table ]) {
        CHECK([each count] == present);
        if (!below(50)) CHECK(enumerated(each).count == present && [[NSSet setWithArray:enumerated(each)] isEqual:set]);
    }
    if (step == STEPS - 1) dictionary = nil, map = nil, set = counted = nil, table = nil;
}

int main(void) {
    for (int isSet = 0; isSet < 2; isSet++) {
        id collection = isSet ? [NSMutableOrderedSet new] : [NSMutableArray new];
        length = 0;
        for (int step = 0; step < STEPS; step++) @autoreleasepool { stepList(collection, isSet); }
    }
    for (int step = 0; step < STEPS; step++) @autoreleasepool { stepHashed(step); }
    CHECK(liveProbes == 0);
}
