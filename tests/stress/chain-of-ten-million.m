// flags: -fobjc-arc
// Releasing the head of a ten-million-node list frees every node, on the smallest stack that a thread can have.
#include "root.h"
#include "small-stack.h"

@interface Node : Root {
@public
    Node *next;
}
@end
@implementation Node
@end

static Node *head;

static void *release_head(void *unused) {
    head = nil;
    return NULL;
}

int main(void) {
    for (long i = 0; i < 10000000; i++) {
        Node *node = [Node new];
        node->next = head;
        head = node;
    }
    on_stack_of(16, release_head);
    CHECK(live_objects() == 0);
}
