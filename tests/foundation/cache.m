// flags: -fobjc-arc
#import "raises.h"

@interface Witness : NSObject <NSCacheDelegate>
@property NSMutableArray *evicted;
@end

@implementation Witness
- (void)cache:(NSCache *)cache willEvictObject:(id)object {
    CHECK(![cache objectForKey:@"absent"]);
    [self.evicted addObject:object];
}
@end

int main(void) {
    @autoreleasepool {
        NS_VALID_UNTIL_END_OF_SCOPE Witness *witness = [Witness new];
        witness.evicted = [NSMutableArray array];
        NSCache<id, NSNumber *> *cache = [NSCache new];
        cache.delegate = witness;
        cache.countLimit = 2;
        [cache setObject:@1 forKey:@"a"];
        [cache setObject:@2 forKey:witness];
        CHECK([[cache objectForKey:[@"a" mutableCopy]] isEqual:@1]);
        [cache setObject:@3 forKey:@"c" cost:6];
        CHECK(![cache objectForKey:witness]);
        [cache setObject:@4 forKey:@"a" cost:6];
        cache.totalCostLimit = 10;
        CHECK(![cache objectForKey:@"c"] && [[cache objectForKey:@"a"] isEqual:@4]);
        [cache removeObjectForKey:@"a"];
        [cache setObject:@5 forKey:@"e"];
        [cache removeAllObjects];
        CHECK([witness.evicted isEqual:@[ @2, @1, @3, @4, @5 ]] && ![cache objectForKey:@"e"]);
    }
}
