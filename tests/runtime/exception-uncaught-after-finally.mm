// flags: -fobjc-arc
// stderr: finally ran
// abort: of class Root
// Objective-C++ throws on from @finally by a call that has no way to fail.
#include "root.h"

int main(void) {
    CHECK(objc_set_apple_compatible_objcxx_exceptions(0) == 1 && objc_set_apple_compatible_objcxx_exceptions(1) == 0);
    @try {
        @throw [Root new];
    } @finally {
        fputs("finally ran\n", stderr);
    }
}
