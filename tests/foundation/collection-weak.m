// flags: -fobjc-arc
// NSHashTable, NSMapTable and NSPointerArray, with weak members and plain pointers.
#import "collections.h"

#define KEPT __attribute__((objc_precise_lifetime))

static void hashTable(void) {
    NSHashTable *table = [NSHashTable weakObjectsHashTable];
    KEPT Probe *kept = probe(1);
    @autoreleasepool {
        KEPT Probe *brief = probe(2);
        __unsafe_unretained Probe *dying = brief;
        brief.onDealloc = ^{ [table removeObject:dying], [table addObject:dying]; };
        [table addObject:brief], [table addObject:kept], [table addObject:probe(1)], [table addObject:nil];
        CHECK(table.count == 2 && [table member:probe(2)] == brief && [[table copy] isEqual:table]);
    }
    CHECK(liveProbes == 1 && table.count == 1 && table.anyObject == kept && ![table containsObject:probe(2)]);
    CHECK_EQUAL(enumerated(table), @[ kept ]);
    CHECK_EQUAL(table.setRepresentation, SET(kept));

    NSHashTable *identical = [NSHashTable hashTableWithOptions:NSHashTableObjectPointerPersonality];
    [identical addObject:probe(1)], [identical addObject:probe(1)];
    CHECK(![identical intersectsHashTable:[NSHashTable weakObjectsHashTable]] && ![table isSubsetOfHashTable:identical]);
    [identical unionHashTable:table];
    CHECK(identical.count == 3 && [identical intersectsHashTable:table]);
    [identical minusHashTable:table];
    CHECK(identical.allObjects.count == 2);
    [identical intersectHashTable:[NSHashTable weakObjectsHashTable]];
    CHECK(identical.count == 0);
}

static void mapTable(void) {
    NSMapTable *weakKeys = [NSMapTable weakToStrongObjectsMapTable], *weakValues = [NSMapTable strongToWeakObjectsMapTable];
    KEPT Probe *kept = probe(1);
    @autoreleasepool {
        KEPT Probe *brief = probe(2);
        [weakKeys setObject:@"brief" forKey:brief], [weakKeys setObject:@"kept" forKey:kept];
        [weakValues setObject:brief forKey:@"brief"], [weakValues setObject:kept forKey:@"kept"];
        CHECK([weakValues objectForKey:@"brief"] == brief && weakKeys.count == 2);
    }
    CHECK([weakValues objectForKey:@"brief"] == nil && weakValues.count == 1 && weakKeys.count == 1);
    CHECK_EQUAL(weakKeys.objectEnumerator.allObjects, @[ @"kept" ]);
    CHECK_EQUAL(weakValues.dictionaryRepresentation, @{@"kept" : kept});
    [weakValues setObject:kept forKey:@"brief"];
    CHECK(weakValues.keyEnumerator.allObjects.count == 2);

    NSMapTable *copying = [NSMapTable mapTableWithKeyOptions:NSMapTableCopyIn valueOptions:NSMapTableStrongMemory];
    [copying setObject:kept forKey:kept];
    CHECK(copying.keyEnumerator.nextObject != kept && [copying objectForKey:kept] == kept);
}

/// The strong half of a dead entry shows how many such entries there are.
static void deadEntriesDoNotPileUp(BOOL keyIsWeak) {
    NSMapTable *table = keyIsWeak ? [NSMapTable weakToStrongObjectsMapTable] : [NSMapTable strongToWeakObjectsMapTable];
    NSMutableArray *kept = [NSMutableArray array];
    for (NSUInteger number = 0; number < 20000; number++) @autoreleasepool {
        KEPT id weak = [NSObject new];
        if (number < 100) [kept addObject:weak];
        keyIsWeak ? [table setObject:probe(number) forKey:weak] : [table setObject:weak forKey:probe(number)];
        CHECK(liveProbes < 200);
    }
    CHECK(table.count == kept.count);
}

static void pointerArray(void) {
    NSPointerArray *array = [NSPointerArray weakObjectsPointerArray];
    KEPT Probe *kept = probe(1);
    @autoreleasepool {
        KEPT Probe *brief = probe(2);
        [array addPointer:(__bridge void *)brief], [array addPointer:NULL];
        [array insertPointer:(__bridge void *)kept atIndex:1];
        CHECK([array pointerAtIndex:0] == (__bridge void *)brief);
    }
    int nulls = 0;
    for (id each in array) nulls += each == nil;
    CHECK(nulls == 2 && array.count == 3 && [array pointerAtIndex:0] == NULL && [[array copy] isEqual:array]);
    CHECK_EQUAL(array.allObjects, @[ kept ]);
    [array compact];
    CHECK(array.count == 1);

    NSPointerArray *integers =
        [NSPointerArray pointerArrayWithOptions:NSPointerFunctionsOpaqueMemory | NSPointerFunctionsIntegerPersonality];
    integers.count = 3;
    [integers replacePointerAtIndex:2 withPointer:(void *)16], [integers removePointerAtIndex:0];
    CHECK(integers.count == 2 && [integers pointerAtIndex:1] == (void *)16);
}

int main(void) {
    @autoreleasepool { hashTable(); }
    @autoreleasepool { mapTable(); }
    @autoreleasepool { deadEntriesDoNotPileUp(YES); }
    @autoreleasepool { deadEntriesDoNotPileUp(NO); }
    @autoreleasepool { pointerArray(); }
    CHECK(liveProbes == 0);
}
