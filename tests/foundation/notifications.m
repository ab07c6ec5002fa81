// flags: -fobjc-arc
#import "raises.h"

static NSNotificationCenter *center;
static NSMutableArray *heard;

@interface Listener : NSObject
@property id label;
@end

@implementation Listener
- (void)hear:(NSNotification *)note { [heard addObject:self.label]; }
@end

@interface Leaver : NSObject
@end

@implementation Leaver
- (void)dealloc { [center postNotificationName:@"gone" object:self]; }
@end

static Listener *observing(id label, NSString *name, id object) {
    Listener *listener = [Listener new];
    listener.label = label;
    [center addObserver:listener selector:@selector(hear:) name:name object:object];
    return listener;
}

static BOOL reaches(NSString *name, id object, NSArray *labels) {
    heard = [NSMutableArray array];
    [center postNotificationName:name object:object];
    return [heard isEqual:labels];
}

static void filtersAndKeepsOrder(void) {
    id sender = [NSObject new];
    NS_VALID_UNTIL_END_OF_SCOPE NSArray *all = @[
        observing(@1, @"a", sender), observing(@2, nil, nil), observing(@3, @"a", nil), observing(@4, nil, sender)
    ];
    CHECK(reaches(@"a", sender, @[ @1, @2, @3, @4 ]) && reaches(@"a", nil, @[ @2, @3 ]));
    CHECK(reaches(@"b", sender, @[ @2, @4 ]) && reaches(@"b", all, @[ @2 ]));
    [center removeObserver:all[0] name:@"b" object:nil];
    [center removeObserver:all[1] name:@"a" object:nil];
    [center removeObserver:all[2] name:@"a" object:sender];
    CHECK(reaches(@"a", sender, @[ @1, @2, @3, @4 ]));
    [center removeObserver:all[0] name:@"a" object:nil];
    [center removeObserver:all[1]];
    [center removeObserver:all[3] name:nil object:sender];
    CHECK(reaches(@"a", sender, @[ @3 ]));
    CHECK_RAISES(NSInvalidArgumentException, "nil", reaches(nil, nil, @[]));
}

static void holdsObserversAndObjectsWeakly(void) {
    NS_VALID_UNTIL_END_OF_SCOPE id listener;
    @autoreleasepool {
        observing(@1, @"a", nil);
        listener = observing(@2, @"a", [NSObject new]);
    }
    for (int i = 0; i < 10; i++) CHECK(reaches(@"a", [NSObject new], @[]));
    @autoreleasepool {
        id leaver = [Leaver new];
        listener = observing(@4, @"gone", leaver);
    }
    CHECK([heard.lastObject isEqual:@4]);
}

static void changesDuringAPost(void) {
    __block id first, second, added;
    __weak id captured;
    @autoreleasepool {
        id object = [NSObject new];
        first = [center addObserverForName:@"a" object:nil queue:nil usingBlock:^(NSNotification *note) {
            [center removeObserver:first];
            [center removeObserver:second];
            added = observing(@3, @"a", nil);
            [heard addObject:@(object != nil && [note.name isEqual:@"a"])];
        }];
        captured = object;
    }
    second = observing(@2, @"a", nil);
    CHECK(reaches(@"a", nil, @[ @1 ]) && captured == nil && reaches(@"a", nil, @[ @3 ]));
    first = second = added = nil;
}

static void holdsManyObservers(void) {
    NSMutableArray *senders = [NSMutableArray array];
    Listener *listener = observing(@1, @"other", nil);
    for (int i = 0; i < 10000; i++) {
        [senders addObject:[NSObject new]];
        [center addObserver:listener selector:@selector(hear:) name:@"a" object:senders.lastObject];
    }
    for (id sender in senders) {
        CHECK(reaches(@"a", sender, @[ @1 ]));
        [center removeObserver:listener name:nil object:sender];
        CHECK(reaches(@"a", sender, @[]));
    }
}

int main(void) {
    void (*tests[])(void) = {filtersAndKeepsOrder, holdsObserversAndObjectsWeakly, changesDuringAPost, holdsManyObservers};
    for (int i = 0; i < 4; i++) @autoreleasepool {
        center = i ? [NSNotificationCenter new] : NSNotificationCenter.defaultCenter;
        tests[i]();
    }
    @autoreleasepool {
        NSNotification *note = [NSNotification notificationWithName:@"a" object:center userInfo:@{@"key" : @1}];
        CHECK(note.object == center && [note.userInfo[@"key"] isEqual:@1]);
        CHECK([note isEqual:[NSNotification notificationWithName:@"a" object:center userInfo:@{@"key" : @1}]]);
        CHECK(![note isEqual:[NSNotification notificationWithName:@"a" object:center]]);
    }
}
