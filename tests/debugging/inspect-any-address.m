// flags: -fno-objc-arc
// objarc_inspect places any address, and does not crash.
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#import "inspected.h"

static long initialised = 1, zeroed[1 << 16];
static const long constant = 1;

static void *onThread(void *mainLocal) {
    long local;
    SAYS(&local, "stack, of this thread");
    SAYS(mainLocal, "stack, of thread");
    return NULL;
}

int main(void) {
    long local;
    SAYS(0, "is nil");
    SAYS(main, "text, in ");
    SAYS(getpid, "text, in ");
    SAYS(&initialised, "  data, in ");
    CHECK(strstr(inspected((uintptr_t)&constant), "read-only data") || strstr(text, "text")); // Linkers differ.
    SAYS(zeroed, "bss");
    SAYS(&zeroed[65535], "bss");
    SAYS(&local, "stack, of this thread");
    SAYS((char *)&local + 1, "stack, of this thread");
    SAYS(8, "not mapped");
    SAYS(-8, "not mapped");
    for (size_t size = 8; size <= 8 << 20; size <<= 10) {
        void *memory = calloc(1, size);
        SAYS(memory, "heap");
        free(memory);
    }
    SAYS(mmap(NULL, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), "not readable");
    SAYS(mmap(NULL, 4096, PROT_READ, MAP_PRIVATE, fileno(tmpfile()), 0), "not readable");
    pthread_t thread;
    pthread_create(&thread, NULL, onThread, &local);
    pthread_join(thread, NULL);
    srand48(1);
    for (int i = 0; i < 200; i++) SAYS(((uintptr_t)mrand48() << 32 ^ mrand48()) >> i % 40, " is ");
}
