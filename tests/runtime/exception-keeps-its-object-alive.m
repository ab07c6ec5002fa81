// flags: -fno-objc-arc
// The thrown object lives until its last handler ends, and no longer. Repeated throws take the one-walk shortcut.
#include "root.h"

static int clean_ups;

static void clean_up(id *object) {
    [*object release];
    clean_ups++;
}

static void throw_unowned(void) {
    __attribute__((cleanup(clean_up))) id object = [Root new];
    @throw object;
}

__attribute__((noinline)) static void throw_from(int depth, id object, BOOL cleans_up) {
    if (depth == 0)
        @throw object;
    if (cleans_up && depth == 2) {
        __attribute__((cleanup(clean_up))) id local = [Root new];
        throw_from(depth - 1, object, cleans_up);
    }
    throw_from(depth - 1, object, cleans_up);
}

__attribute__((objc_root_class))
@interface Uncounted
@end
@implementation Uncounted
@end

int main(void) {
    @try {
        throw_unowned();
    } @catch (Root *object) {
        CHECK(clean_ups == 1 && live_objects() == 1);
    }
    CHECK(live_objects() == 0);

    id object = [Root new];
    int caught = 0;
    for (int turn = 0; turn < 500; turn++) {
        @try {
            @try {
                throw_from(turn % 5, object, turn % 50 == 4);
            } @catch (Uncounted *other) {
                CHECK(!"the wrong handler ran");
            } @finally {
                caught++;
            }
        } @catch (Root *thrown) {
            caught += thrown == object;
        }
    }
    CHECK(caught == 1000 && clean_ups == 11 && object_getRetainCount_np(object) == 1);

    // Neither nil, a class nor an object without -retain has a count to change.
    id others[] = {nil, [Root class], class_createInstance(objc_getClass("Uncounted"), 0)};
    for (int index = 0; index < 3; index++) {
        @try {
            @throw others[index];
        } @catch (id thrown) {
            caught -= thrown == others[index];
        }
    }
    CHECK(caught == 997);

    // Code written for libobjc2 may destroy the object in the handler.
    @try {
        @throw object;
    } @catch (Root *thrown) {
        [thrown dealloc];
        object = [Root new];
    }
    CHECK(live_objects() == 1);
}
