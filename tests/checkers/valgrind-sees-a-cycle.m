// flags: -fobjc-arc
// runner: valgrind --leak-check=full
// stderr: indirect) bytes in 1 blocks are definitely lost
// stderr: 1 errors from 1 contexts
#include "workout.h"

int main(void) { on_stack_of(1024, lose_a_cycle); }
