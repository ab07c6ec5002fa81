// flags: -fno-objc-arc
// Objects that die in no order leave whole pages free, whatever blocks the thread keeps for its next ones.
#include "root.h"
#include <sys/resource.h>

enum { BURST = 16 << 20, SMALLEST = 32, LARGEST = 112 };
static id objects[BURST / SMALLEST];

static long peak_bytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss * 1024;
}

static void burst(int size) {
    int count = BURST / size;
    for (int i = 0; i < count; i++) {
        int other = random() % (i + 1);
        objects[i] = objects[other];
        objects[other] = class_createInstance([Root class], size - sizeof(Class));
    }
    for (int i = 0; i < count; i++) object_dispose(objects[i]);
}

int main(void) {
    burst(SMALLEST);
    long before = peak_bytes();
    for (int size = SMALLEST + 8; size <= LARGEST; size += 8) burst(size);
    CHECK(peak_bytes() - before < 4 * BURST);
}
