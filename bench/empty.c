// What send-floors.m calls in place of a runtime.
#include "empty.h"

static void empty(void) {}
void jump_to(void (*method)(void)) { method(); }
void (*find(void))(void) { return empty; }
