// flags: -fobjc-arc -fobjc-arc-exceptions
// runner: valgrind --leak-check=full --error-exitcode=1
// valgrind finds nothing in a correct program, not even a possible leak.
#include "workout.h"

int main(void) { work_out(); }
