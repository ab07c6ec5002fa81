// flags: -fno-objc-arc
// Threads hold random sets of monitors, some twice, and leave them in any order. Each still excludes the others.
#include "root.h"
#include <objc/objc-sync.h>

enum { count = 1024, threads = 4, rounds = 3000, most = 40 };
static id objects[count];
static long counters[count], totals[threads];

int main(void) {
    for (int i = 0; i < count; i++) objects[i] = [Root new];
    run_threads(threads, ^(int index) {
        unsigned seed = index + 1;
        for (int round = 0; round < rounds; round++) {
            // In rising order, so that no two threads deadlock. A step of zero enters the same one again.
            int held[most], length = 0, wanted = 1 + rand_r(&seed) % most, stride = round % 2 ? 3 : count / most;
            for (int next = 0; length < wanted; held[length++] = next) {
                next += rand_r(&seed) % stride;
                CHECK(objc_sync_enter(objects[next]) == 0);
            }
            CHECK(objc_sync_exit(objects[count - 1]) == -1);
            totals[index] += length;
            while (length > 0) {
                int place = rand_r(&seed) % length, leaving = held[place];
                held[place] = held[--length];
                counters[leaving]++;
                CHECK(objc_sync_exit(objects[leaving]) == 0);
            }
        }
    });
    long missing = 0;
    for (int i = 0; i < threads; i++) missing += totals[i];
    for (int i = 0; i < count; i++) missing -= counters[i];
    CHECK(missing == 0);
    for (int i = 0; i < count; i++) objc_release(objects[i]);
}
