// flags: -fobjc-arc -fobjc-arc-exceptions -fsanitize=address
// AddressSanitizer and its leak check find nothing in a correct program.
#include "workout.h"

int main(void) { work_out(); }
