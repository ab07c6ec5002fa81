// flags: -fobjc-arc -fsanitize=address
// env: ASAN_OPTIONS=abort_on_error=1
// abort: heap-use-after-free
#include "workout.h"

int main(void) { use_after_free(); }
