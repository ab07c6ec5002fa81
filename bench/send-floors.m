// flags: -fno-objc-arc
// The least that a send could take: its calls and jumps, with no look-up. floor.c does the same for the other rows.
#include "bench.h"
#include "empty.h"

static void method(void) {}
static void overriding_method(void) { find()(); KEEP(0); }

static void send(long ops) {
    while (ops--) jump_to(method);
}

static void send_super(long ops) {
    while (ops--) jump_to(overriding_method);
}

int main(int argc, char **argv) {
    static const Row rows[] = {{"send", send, 10000000}, {"send-super", send_super, 5000000}};
    return run_rows(rows, sizeof rows / sizeof *rows, argc, argv);
}
