// What the tests of collections share.
#pragma once

#import "raises.h"

#define CHECK_EQUAL(actual, ...) CHECK([(actual) isEqual:(__VA_ARGS__)])
#define SET(...) [NSSet setWithArray:@[ __VA_ARGS__ ]]

/// An object whose methods run the blocks that it is given. Two are equal if their numbers are.
@interface Probe : NSObject <NSCopying>
@property NSUInteger number;
@property (copy) void (^onHash)(void), (^onEqual)(void), (^onCopy)(void), (^onDealloc)(void);
@end

static long liveProbes;

static Probe *probe(NSUInteger number) {
    Probe *made = [Probe new];
    made.number = number;
    liveProbes++;
    return made;
}

@implementation Probe
- (NSUInteger)hash {
    if (_onHash) _onHash();
    return _number;
}
- (BOOL)isEqual:(id)other {
    if (_onEqual) _onEqual();
    return [other isKindOfClass:[Probe class]] && [other number] == _number;
}
- (id)copyWithZone:(NSZone *)zone {
    if (_onCopy) _onCopy();
    return probe(_number);
}
- (NSString *)description { return [NSString stringWithFormat:@"<probe %lu>", _number]; }
- (void)dealloc {
    liveProbes--;
    if (_onDealloc) _onDealloc();
}
@end

/// All that fast enumeration of `collection` gives.
static inline NSArray *enumerated(id<NSFastEnumeration> collection) {
    NSMutableArray *all = [NSMutableArray array];
    for (id object in collection) [all addObject:object];
    return all;
}

static inline NSArray *sorted(NSArray *array) { return [array sortedArrayUsingSelector:@selector(compare:)]; }

static inline NSIndexSet *indexes(NSArray<NSNumber *> *numbers) {
    NSMutableIndexSet *set = [NSMutableIndexSet indexSet];
    for (NSNumber *number in numbers) [set addIndex:number.unsignedIntegerValue];
    return set;
}

/// A number below `limit`, from a fixed seed.
static inline NSUInteger below(NSUInteger limit) {
    static uint64_t state = 20240229;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (state >> 33) % limit;
}
