// flags: -fno-objc-arc
// The least that some rows of calls.m and programs.m could take: their calls and atomic operations, and nothing else.
#include "bench.h"
#include "empty.h"

static _Alignas(64) long count, lock;

static void method(void) {}
static void overriding_method(void) { find()(); KEEP(0); }

static void send(long ops) {
    while (ops--) jump_to(method);
}

static void send_super(long ops) {
    while (ops--) jump_to(overriding_method);
}

static void retain_release(long ops) {
    while (ops--) add(&count), add(&count);
}

static void retain_release_contended(long ops) { on_two_threads(retain_release, ops); }

static void pool_push_pop(long ops) {
    while (ops--) empty(), empty();
}

static void autorelease(long ops) {
    while (ops--) add(&count), empty(), __atomic_fetch_add(&count, 1, __ATOMIC_ACQ_REL);
}

static void weak_load(long ops) {
    while (ops--) add_to_both(&lock, &count), add(&count);
}

static void synchronized(long ops) {
    while (ops--) add(&lock), add(&lock);
}

static void setter(void) { add_to_both(&count, &lock), __atomic_fetch_add(&count, 1, __ATOMIC_ACQ_REL); }
static void getter(void) { add_to_both(&lock, &count); }

static void atomic_property(long ops) {
    while (ops--) jump_to(setter), jump_to(getter), __atomic_fetch_add(&count, 1, __ATOMIC_ACQ_REL);
}

static void getter_chain(long ops) {
    while (ops--) jump_to(method), add(&count), add(&count);
}

int main(int argc, char **argv) {
    static const Row rows[] = {
        {"send", send, 10000000},
        {"send-super", send_super, 5000000},
        {"retain-release", retain_release, 3000000},
        {"retain-release-contended", retain_release_contended, 500000},
        {"pool-push-pop", pool_push_pop, 3000000},
        {"autorelease", autorelease, 2000000},
        {"weak-load", weak_load, 1000000},
        {"atomic-property", atomic_property, 500000},
        {"synchronized", synchronized, 1000000},
        {"getter-chain", getter_chain, 2000000},
    };
    return run_rows(rows, sizeof rows / sizeof *rows, argc, argv);
}
