// flags: -fno-objc-arc
// Threads: objects that change hands, threads that come and go, and threads that should not notice each other.
#include "bench.h"
#include <objc/objc-arc.h>
#include <pthread.h>
#include <stdlib.h>

@interface Thing : Base
@property(atomic, assign) long number;
@end
@implementation Thing
@end

enum { BATCH = 20000 };
static id batch[BATCH];

static void *release_batch(void *unused) {
    for (int i = 0; i < BATCH; i++) objc_release(batch[i]);
    return NULL;
}

static void on_new_thread(void *(*work)(void *)) {
    pthread_t thread;
    pthread_create(&thread, NULL, work, NULL);
    pthread_join(thread, NULL);
}

static void freed_elsewhere(long ops) {
    for (; ops > 0; ops -= BATCH) {
        for (int i = 0; i < BATCH; i++) batch[i] = [[Thing alloc] init];
        on_new_thread(release_batch);
    }
}

static void *brief_job(void *unused) {
    @autoreleasepool {
        for (int i = 0; i < 100; i++) objc_autorelease([[Thing alloc] init]);
    }
    return NULL;
}

static void short_lived_threads(long ops) {
    while (ops--) on_new_thread(brief_job);
}

/// A little of everything that has a lock behind it, on objects that no other thread sees.
static void unrelated(long ops) {
    static char key;
    while (ops--) {
        id owner = [[Thing alloc] init], value = [[Thing alloc] init], slot;
        objc_initWeak(&slot, value);
        @synchronized(owner) { objc_setAssociatedObject(owner, &key, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC); }
        objc_release(objc_loadWeakRetained(&slot));
        objc_release(value);
        objc_release(owner);
        objc_destroyWeak(&slot);
    }
}

static void unrelated_two_threads(long ops) { on_two_threads(unrelated, ops); }

int main(int argc, char **argv) {
    static const Row rows[] = {
        {"freed-on-another-thread", freed_elsewhere, 50 * BATCH},
        {"short-lived-threads", short_lived_threads, 1000},
        {"unrelated-objects", unrelated, 200000},
        {"unrelated-objects-two-threads", unrelated_two_threads, 200000},
    };
    return run_rows(rows, sizeof rows / sizeof *rows, argc, argv);
}
