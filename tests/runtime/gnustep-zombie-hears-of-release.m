// flags: -fno-objc-arc
// GNUstep Base's NSZombie defines neither -retain nor -release, and must be forwarded both.
#include "root.h"
#include <objc/hooks.h>

__attribute__((objc_root_class))
@interface NSZombie {
    Class isa;
}
@end
@implementation NSZombie
@end

@interface Mortal : Root
@end
@implementation Mortal
#pragma clang diagnostic ignored "-Wobjc-missing-super-calls"
- (void)dealloc { object_setClass(self, objc_getClass("NSZombie")); }
@end

static int messages;

static id report(id self, SEL _cmd) {
    messages++;
    return self;
}

static IMP forward(id receiver, SEL selector) { return (IMP)report; }

int main(void) {
    __objc_msg_forward2 = forward;
    id object = [Mortal new], weak;
    objc_initWeak(&weak, object);
    objc_release(object);
    CHECK(objc_loadWeakRetained(&weak) == nil && messages == 0);
    objc_release(objc_retain(object));
    CHECK(*(volatile int *)&messages == 2);
}
