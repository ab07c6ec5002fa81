// flags: -fobjc-arc
// The runtime works in constructors of any priority, in thread destructors, in atexit handlers and in destructors.
#include "root.h"

@interface Base : Root
@property id first;
@end
@implementation Base
@end

@interface Item : Base
@property(weak) id second;
@property long number;
@end
@implementation Item
@end

static _Atomic int uses;

static void use_runtime() {
    long before = live_objects();
    __weak id watcher;
    @autoreleasepool {
        Item *item = [Item new];
        watcher = item;
        item.number = 7;
        item.second = item;
        item.first = ^{ return watcher; };
        objc_setAssociatedObject(item, &uses, [Root new], OBJC_ASSOCIATION_RETAIN);
        @try {
            @synchronized(item) {
                CHECK(((id (^)())item.first)() == item && item.second == item && item.number == 7);
            }
            @throw item;
        } @catch (Base *caught) {
            CHECK(caught == item);
        }
    }
    CHECK(watcher == nil && live_objects() == before);
    uses++;
}

struct User {
    User() { use_runtime(); }
    ~User() { use_runtime(); }
};

// These run before the constructor that loads this file's classes.
__attribute__((constructor(101))) static void early() { use_runtime(); }
static User global;

static pthread_key_t key;

static void at_thread_exit(void *round) {
    use_runtime();
    __autoreleasing id without_a_pool = [Root new];
    if (round == (void *)1)
        pthread_setspecific(key, (void *)2);
}

__attribute__((destructor(101))) static void late() {
    use_runtime();
    CHECK(uses == 9 && live_objects() == 0);
    puts("reached the last destructor");
}

int main() {
    CHECK(uses == 2);
    pthread_key_create(&key, at_thread_exit);
    run_threads(1, ^(int) {
        thread_local User local;
        pthread_setspecific(key, (void *)1);
    });
    CHECK(uses == 6 && live_objects() == 0);
    atexit(use_runtime);
}
