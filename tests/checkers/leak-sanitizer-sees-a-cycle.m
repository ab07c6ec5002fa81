// flags: -fobjc-arc -fsanitize=leak
// env: LSAN_OPTIONS=abort_on_error=1
// abort: leaked in 3 allocation(s)
#include "workout.h"

int main(void) { on_stack_of(1024, lose_a_cycle); }
