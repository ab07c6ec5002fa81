// flags: -fobjc-arc
// The everyday methods of dictionaries.
#import "collections.h"

/// Keeps its keys in the order that they came.
@interface Ledger : NSMutableDictionary
@property NSMutableArray *keys, *objects;
@end

@implementation Ledger
- (instancetype)init { return [self initWithCapacity:0]; }
- (instancetype)initWithCapacity:(NSUInteger)capacity {
    self = [super init];
    _keys = [NSMutableArray array], _objects = [NSMutableArray array];
    return self;
}
- (NSUInteger)count { return _keys.count; }
- (NSEnumerator *)keyEnumerator { return _keys.objectEnumerator; }
- (id)objectForKey:(id)key { return [_keys containsObject:key] ? _objects[[_keys indexOfObject:key]] : nil; }
- (void)setObject:(id)object forKey:(id)key {
    [self removeObjectForKey:key];
    [_keys addObject:key], [_objects addObject:object];
}
- (void)removeObjectForKey:(id)key {
    if ([_keys containsObject:key]) [_objects removeObjectAtIndex:[_keys indexOfObject:key]], [_keys removeObject:key];
}
@end

static void making(void) {
    NSDictionary *pair = @{@"a" : @1, @2 : @"b"};
    CHECK_EQUAL(pair, [NSDictionary dictionaryWithObjectsAndKeys:@1, @"a", @"b", @2, nil]);
    CHECK_EQUAL(pair, [[NSMutableDictionary alloc] initWithObjects:@[ @"b", @1 ] forKeys:@[ @2.0, @"a" ]]);
    CHECK_EQUAL(pair, [[NSDictionary alloc] initWithDictionary:pair copyItems:YES]);
    CHECK(![pair isEqual:@{@"a" : @1, @2 : @"c"}] && ![pair isEqual:@[ @1, @2 ]] && [pair copy] == pair);
    CHECK([NSDictionary new].count == 0 && [NSDictionary dictionary].count == 0 && @{}[@"a"] == nil);
    CHECK_EQUAL([NSDictionary dictionaryWithObject:@1 forKey:@"a"], @{@"a" : @1});
    CHECK([NSMutableDictionary dictionaryWithCapacity:NSUIntegerMax / 2].count == 0);

    NSMutableString *key = [@"a key that changes" mutableCopy];
    NSDictionary *fixed = @{key : @1};
    NSMutableDictionary *changing = [NSMutableDictionary new];
    changing[key] = @1;
    [key appendString:@"!"];
    CHECK(fixed[@"a key that changes"] && changing[@"a key that changes"] && !fixed[key] && !changing[key]);
}

static void reading(NSDictionary<NSString *, NSNumber *> *ages) {
    CHECK(ages.count == 3 && [ages[@"Bo"] isEqual:@7] && [[ages valueForKey:@"Al"] isEqual:@9] && !ages[@"Di"]);
    CHECK_EQUAL(SET(@"Al", @"Bo", @"Cy"), [NSSet setWithArray:enumerated(ages)]);
    CHECK_EQUAL(ages.keyEnumerator.allObjects, ages.allKeys);
    CHECK_EQUAL(ages.objectEnumerator.allObjects, ages.allValues);
    CHECK_EQUAL([ages allKeysForObject:@8], @[ @"Cy" ]);
    CHECK_EQUAL(([ages objectsForKeys:@[ @"Di", @"Al" ] notFoundMarker:@0]), @[ @0, @9 ]);
    CHECK_EQUAL([ages keysSortedByValueUsingSelector:@selector(compare:)], @[ @"Bo", @"Cy", @"Al" ]);
    NSComparator descending = ^(NSNumber *first, NSNumber *second) { return [second compare:first]; };
    CHECK_EQUAL([ages keysSortedByValueUsingComparator:descending], @[ @"Al", @"Cy", @"Bo" ]);
    NSSet *odd = [ages keysOfEntriesPassingTest:^BOOL(id name, NSNumber *age, BOOL *stop) { return age.intValue % 2; }];
    CHECK_EQUAL(odd, SET(@"Al", @"Bo"));
    __block int visits = 0;
    [ages enumerateKeysAndObjectsUsingBlock:^(NSString *name, NSNumber *age, BOOL *stop) {
        CHECK_EQUAL(ages[name], age);
        *stop = ++visits == 2;
    }];
    CHECK(visits == 2);
    __unsafe_unretained id objects[3], keys[3];
    [ages getObjects:objects andKeys:keys count:3];
    CHECK_EQUAL(ages[keys[2]], objects[2]);
}

static void changing(NSMutableDictionary *dictionary) {
    [dictionary setDictionary:@{@"a" : @1, @"b" : @2, @"c" : @3}];
    dictionary[@"a"] = nil;
    [dictionary setValue:nil forKey:@"b"];
    [dictionary addEntriesFromDictionary:@{@"c" : @4, @"d" : @5, @"e" : @6}];
    [dictionary removeObjectsForKeys:@[ @"e", @"f" ]];
    NSDictionary *before = [dictionary copy];
    [dictionary setDictionary:dictionary];
    CHECK_EQUAL(dictionary, before);
    [dictionary removeAllObjects];
    CHECK(dictionary.count == 0);
    CHECK_EQUAL(before, @{@"c" : @4, @"d" : @5});
}

int main(void) {
    @autoreleasepool {
        making();
        NSDictionary *ages = @{@"Al" : @9, @"Bo" : @7, @"Cy" : @8};
        for (id each in @[ ages, [ages mutableCopy], [Ledger dictionaryWithDictionary:ages] ]) reading(each);
        changing([NSMutableDictionary dictionary]);
        changing([Ledger dictionary]);
    }
}
