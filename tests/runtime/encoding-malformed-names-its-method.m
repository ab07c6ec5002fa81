// flags: -fno-objc-arc
// abort: malformed type encoding "v@:{Point=d" in -[Root move:]: it ends too early
#include "root.h"

int main(void) {
    class_addMethod([Root class], @selector(move:), (IMP)main, "v@:{Point=d");
    return (int)method_getNumberOfArguments(class_getInstanceMethod([Root class], @selector(move:)));
}
