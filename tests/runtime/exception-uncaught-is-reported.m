// flags: -fobjc-arc
// stderr: the handler saw Root
// abort: of class Root
// An exception that nothing catches goes to the handler with the stack intact, and then ends the program.
#include "root.h"
#include <objc/hooks.h>
#include <objc/objc-exception.h>

static void report(id exception) { fprintf(stderr, "the handler saw %s\n", object_getClassName(exception)); }

static void clean_up(int *unused) { CHECK(!"the stack was unwound"); }

int main(void) {
    CHECK(objc_setUncaughtExceptionHandler(report) == NULL && _objc_unexpected_exception == report);
    for (int turn = 0; turn < 40; turn++) {
        @try {
            @throw [Root new];
        } @catch (Root *object) {
        }
    }
    __attribute__((cleanup(clean_up))) int local;
    @throw [Root new];
}
