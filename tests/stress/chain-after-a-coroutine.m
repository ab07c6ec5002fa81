// flags: -fobjc-arc
// A thread whose first deallocation is on a coroutine's stack still frees a long list on its own.
#include "root.h"
#include "small-stack.h"
#include <ucontext.h>

@interface Node : Root {
@public
    Node *next;
}
@end
@implementation Node
@end

static Node *head, *first;

static void release_first(void) { first = nil; }

static void *release_both(void *unused) {
    static char stack[256 << 10];
    static ucontext_t thread, coroutine;
    getcontext(&coroutine);
    coroutine.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    coroutine.uc_link = &thread;
    makecontext(&coroutine, release_first, 0);
    swapcontext(&thread, &coroutine);
    CHECK(first == nil);
    head = nil;
    return NULL;
}

static void make_both(void) {
    first = [Node new];
    for (long i = 0; i < 300000; i++) {
        Node *node = [Node new];
        node->next = head;
        head = node;
    }
}

int main(void) {
    make_both();
    release_both(NULL);
    make_both();
    on_stack_of(256, release_both);
    CHECK(live_objects() == 0);
}
