// flags: -fno-objc-arc
// Every tagged pointer is a monitor of its own, even those whose bits are nearly all set.
#include "root.h"
#include <objc/objc-sync.h>

int main(void) {
    // These take the thread's notes, so that the rest go through a table.
    for (int i = 0; i < 64; i++) CHECK(objc_sync_enter([Root new]) == 0);
    for (intptr_t bits = -64; bits < 0; bits++) {
        if (bits % 8 == 0) continue;
        CHECK(objc_sync_exit((id)bits) == OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
        for (int i = 0; i < 3; i++) CHECK(objc_sync_enter((id)bits) == 0);
        run_threads(1, ^(int index) { CHECK(objc_sync_exit((id)bits) == OBJC_SYNC_NOT_OWNING_THREAD_ERROR); });
        for (int i = 0; i < 3; i++) CHECK(objc_sync_exit((id)bits) == 0);
        CHECK(objc_sync_exit((id)bits) == OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
    }
}
