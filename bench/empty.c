// What floors.m calls in place of a runtime: functions that do nothing, or one atomic operation.
#include "empty.h"

void empty(void) {}
void jump_to(void (*method)(void)) { method(); }
void (*find(void))(void) { return empty; }
void add(long *word) { __atomic_fetch_add(word, 1, __ATOMIC_ACQ_REL); }

void add_to_both(long *first, long *second) {
    __atomic_fetch_add(first, 1, __ATOMIC_ACQ_REL);
    __atomic_fetch_add(second, 1, __ATOMIC_ACQ_REL);
}
