// flags: -fno-objc-arc
// A missing method goes to the class's resolver, then to another receiver, and then to forwarding code.
#include "root.h"
#include <objc/hooks.h>

static int seven(id self, SEL _cmd) { return 7; }
static int eight(id self, SEL _cmd) { return 8; }

@interface Root (Missing)
- (int)resolved;
+ (int)resolved;
- (int)redirected;
- (int)forwarded;
@end

@interface Lazy : Root
@end
@implementation Lazy
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    return sel_isEqual(selector, @selector(resolved)) && class_addMethod(self, selector, (IMP)seven, "i16@0:8");
}
+ (BOOL)resolveClassMethod:(SEL)selector {
    return class_addMethod(object_getClass(self), selector, (IMP)eight, "i16@0:8");
}
- (double)half { return 0.5; }
@end

static id helper;

@interface Helper : Root
@end
@implementation Helper
- (int)redirected { return self == helper; }
@end

static id redirect(id receiver, SEL selector) { return sel_isEqual(selector, @selector(redirected)) ? helper : nil; }
static IMP forward(id receiver, SEL selector) { return (IMP)seven; }
static IMP mismatch(Class cls, SEL selector, struct objc_slot2 *found) { return (IMP)seven; }

static struct objc_slot slot = {.method = (IMP)eight};
static struct objc_slot *forward_by_slot(id receiver, SEL selector) { return &slot; }
static struct objc_slot *mismatch_by_slot(Class cls, SEL selector, struct objc_slot *found) { return &slot; }

int main(void) {
    Lazy *lazy = [Lazy new];
    helper = [Helper new];
    objc_proxy_lookup = redirect;
    __objc_msg_forward3 = forward_by_slot;
    CHECK([lazy resolved] == 7 && [Lazy resolved] == 8 && [lazy redirected] == 1 && [lazy forwarded] == 8);
    __objc_msg_forward2 = forward;
    CHECK([lazy forwarded] == 7 && !class_respondsToSelector([Lazy class], @selector(forwarded)));
    CHECK(class_getMethodImplementation([Lazy class], @selector(forwarded)) == (IMP)seven);
    id receiver = lazy;
    CHECK(objc_msg_lookup2(&receiver, @selector(redirected)) && receiver == helper);

    SEL as_int = sel_registerTypedName_np("half", "i16@0:8");
    _objc_selector_type_mismatch = mismatch_by_slot;
    CHECK([lazy half] == 0.5 && ((int (*)(id, SEL))objc_msgSend)(lazy, as_int) == 8);
    _objc_selector_type_mismatch2 = mismatch;
    CHECK(((int (*)(id, SEL))objc_msgSend)(lazy, as_int) == 7 && [lazy half] == 0.5);
}
