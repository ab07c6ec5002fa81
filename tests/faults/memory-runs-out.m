// flags: -fno-objc-arc
// Under a cap on memory, making an object or copying a block gives nil, and works again once memory is freed. What has
// no way to fail ends the program with a message.
// stderr: out of memory
#include "root.h"
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>

@interface Hog : Root {
@public
    Hog *next;
}
@end
@implementation Hog
@end

static Hog *hogs;

/// Takes all that the cap leaves, in pieces of every size.
static void exhaust(void) {
    for (long extra = 1 << 20; extra >= 0; extra -= extra > 256 ? extra / 64 * 8 : 8) {
        for (Hog *hog; (hog = class_createInstance([Hog class], extra)); hogs = hog)
            hog->next = hogs;
    }
}

static void recovers(void) {
    int captured = 1;
    exhaust();
    CHECK(Block_copy(^{ return captured; }) == NULL);
    for (Hog *next; hogs; hogs = next) {
        next = hogs->next;
        object_dispose(hogs);
    }
    CHECK([Hog new] != nil);
}

static void copies_a_captured_block(void) {
    struct {
        char bytes[4000];
    } large = {1};
    int (^inner)(void) = ^{ return (int)large.bytes[0]; };
    int (^outer)(void) = ^{ return inner != NULL; };
    long word = 0;
    // This leaves room for the outer block alone.
    id room = Block_copy(^{ return word; });
    exhaust();
    Block_release(room);
    CHECK(Block_copy(outer)());
}

static void autoreleases(void) {
    exhaust();
    for (;;)
        objc_retainAutorelease(hogs);
}

static void refers_weakly(void) {
    exhaust();
    id weak = nil;
    for (Hog *hog = hogs; hog; hog = hog->next)
        objc_storeWeak(&weak, hog);
}

static void associates(void) {
    exhaust();
    for (Hog *hog = hogs; hog; hog = hog->next)
        objc_setAssociatedObject(hog, &hogs, hog, OBJC_ASSOCIATION_ASSIGN);
}

static void registers_selectors(void) {
    exhaust();
    char name[32];
    for (long number = 0; snprintf(name, sizeof name, "name%ld", number); number++)
        sel_registerName(name);
}

/// Returns how the child ended.
static int under_cap(void (*body)(void)) {
    pid_t child = fork();
    if (child == 0) {
        CHECK(setrlimit(RLIMIT_DATA, &(struct rlimit){64 << 20, 64 << 20}) == 0);
        body();
        _exit(0);
    }
    int status;
    CHECK(waitpid(child, &status, 0) == child);
    return WIFSIGNALED(status) ? WTERMSIG(status) : -WEXITSTATUS(status);
}

int main(void) {
    CHECK(class_createInstance([Hog class], SIZE_MAX - 8) == nil && class_createInstance([Hog class], SIZE_MAX / 4) == nil);
    CHECK(under_cap(recovers) == 0);
    CHECK(under_cap(copies_a_captured_block) == SIGABRT);
    CHECK(under_cap(autoreleases) == SIGABRT);
    CHECK(under_cap(refers_weakly) == SIGABRT);
    CHECK(under_cap(associates) == SIGABRT);
    CHECK(under_cap(registers_selectors) == SIGABRT);
}
