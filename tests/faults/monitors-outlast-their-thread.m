// flags: -fno-objc-arc
// Monitors that a thread never left stay held, even for the next thread, which gets its stack and its storage.
#include "root.h"
#include <objc/objc-sync.h>

enum { count = 32 };
static id objects[count];

int main(void) {
    for (int i = 0; i < count; i++) objects[i] = [Root new];
    run_threads(1, ^(int index) {
        for (int i = 0; i < count; i++) CHECK(objc_sync_enter(objects[i]) == 0);
    });
    run_threads(1, ^(int index) {
        for (int i = 0; i < count; i++) CHECK(objc_sync_exit(objects[i]) == OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
    });
}
