// flags: -fobjc-arc -Wall -Wextra -Werror
// The same holds in Objective-C++.
#include "macros.m"
