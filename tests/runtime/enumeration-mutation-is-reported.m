// flags: -fobjc-arc
// abort: Root
#include "root.h"

int main(void) { objc_enumerationMutation([Root new]); }
