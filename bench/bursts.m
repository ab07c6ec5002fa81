// flags: -fno-objc-arc
// Kilobytes still resident just after a burst has been freed, counting from before it. Each runs in its own process.
#include "bench.h"
#include <objc/objc-arc.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { COUNT = 5000000 };

static void objects(id *items, id *slots) {
    for (long i = 0; i < COUNT; i++) items[i] = [Base new];
    for (long i = 0; i < COUNT; i++) objc_release(items[i]);
}

static void weak_references(id *items, id *slots) {
    for (long i = 0; i < COUNT; i++) objc_initWeak(&slots[i], items[i] = [Base new]);
    for (long i = 0; i < COUNT; i++) objc_release(items[i]);
    for (long i = 0; i < COUNT; i++) objc_destroyWeak(&slots[i]);
}

static void pool_entries(id *items, id *slots) {
    id item = [Base new];
    @autoreleasepool {
        for (long i = 0; i < 4L * COUNT; i++) objc_retainAutorelease(item);
    }
}

static void report(const char *name, void (*burst)(id *, id *)) {
    if (fork() == 0) {
        long before = resident_bytes(), size = 2 * COUNT * sizeof(id);
        id *arrays = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        burst(arrays, arrays + COUNT);
        munmap(arrays, size);
        printf("%s %.2f\n", name, (resident_bytes() - before) / 1024.0);
        fflush(stdout);
        _exit(0);
    }
    wait(NULL);
}

int main(void) {
    report("kb-after-objects", objects);
    report("kb-after-weak-references", weak_references);
    report("kb-after-pool-entries", pool_entries);
}
