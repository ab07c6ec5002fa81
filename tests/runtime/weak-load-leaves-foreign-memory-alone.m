// flags: -fno-objc-arc
// A weak load of an object with its own count and allocator does not take the word before it for a header.
#include "root.h"

@interface Foreign : Root
@end
@implementation Foreign
- (id)retain { return self; }
- (oneway void)release {}
@end

int main(void) {
    const uintptr_t neighbour = 0x4000000000000000;
    uintptr_t memory[2] = {neighbour, (uintptr_t)[Foreign class]};
    id object = (id)&memory[1], weak;
    objc_initWeak(&weak, object);
    CHECK(objc_loadWeakRetained(&weak) == object && memory[0] == neighbour);
    objc_destructInstance(object);
    CHECK(objc_loadWeakRetained(&weak) == nil && memory[0] == neighbour);
}
