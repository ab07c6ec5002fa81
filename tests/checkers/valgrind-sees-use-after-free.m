// flags: -fobjc-arc
// runner: valgrind --leak-check=full
// stderr: 8 bytes inside a block of size 24 free'd
// stderr: 1 errors from 1 contexts
#include "workout.h"

int main(void) { use_after_free(); }
