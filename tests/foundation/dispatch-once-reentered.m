// abort: dispatch_once was called again from its own block
#include <dispatch/dispatch.h>

static void prepare(void *context) {
    static dispatch_once_t once;
    dispatch_once_f(&once, context, prepare);
}

int main(void) {
    prepare(0);
}
