// flags: -fobjc-arc -fobjc-arc-exceptions -fsanitize=leak
// LeakSanitizer finds nothing in a correct program.
#include "workout.h"

int main(void) { work_out(); }
