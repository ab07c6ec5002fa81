// The ownership qualifiers, in a struct and through an out parameter.
#import "Thing.h"

struct Slots {
    __strong Thing *owner;
    __weak Thing *watcher;
    __unsafe_unretained Thing *address;
};

static void fail(Thing *__autoreleasing *error) { *error = [Thing new]; }

int main(void) {
    DO(struct Slots slots = {[Thing new]});
    DO(slots.watcher = slots.address = slots.owner);
    DO(slots.owner = nil);
    SHOW(slots.watcher == nil);
    SHOW(slots.address == nil);
    @autoreleasepool {
        DO(Thing *error; fail(&error));
        DO(error = nil);
        puts("the pool ends");
    }
}
