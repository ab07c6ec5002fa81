// An older name for <objc/runtime.h>.
#include <objc/runtime.h>
