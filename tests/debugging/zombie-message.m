// flags: -fno-objc-arc
// env: NSZombieEnabled=YES
// abort: *** -[Ghost haunt]: message sent to deallocated instance
#include "root.h"

@interface Ghost : Root
@end
@implementation Ghost
- (void)haunt {}
@end

int main(void) {
    Ghost *ghost = [Ghost new];
    [ghost haunt];
    [ghost release];
    // Enough to have reused the memory, were it ever freed.
    for (int i = 0; i < 100000; i++) [[Root new] release];
    [ghost haunt];
}
