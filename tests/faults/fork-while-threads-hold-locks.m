// flags: -fobjc-arc
// The child of a fork can use every part of the runtime, whatever other threads were doing, even starting or ending.
#include "root.h"
#include <sys/wait.h>

@interface Box : Root
@property id content;
@end
@implementation Box
@end

static Box *box;
static _Atomic int done;

static void use_everything(const char *class_name) {
    @autoreleasepool {
        Box *own = [Box new];
        __weak id weak = box.content;
        box.content = own;
        objc_setAssociatedObject(box, &box, own, OBJC_ASSOCIATION_RETAIN);
        CHECK(objc_getAssociatedObject(box, &box) != nil);
        own.content = weak ? [Root new] : nil;
        @synchronized(own) {
            weak = own;
        }
        Class class = objc_allocateClassPair([Root class], class_name, 1 << 16);
        IMP imp = imp_implementationWithBlock(^(id self) { return own; });
        SEL selector = sel_registerName(class_name);
        CHECK(class_addMethod(class, selector, imp, "@16@0:8"));
        CHECK(class_getMethodImplementation(class, selector) == imp);
        objc_disposeClassPair(class);
        imp_removeBlock(imp);
    }
}

int main(void) {
    box = [Box new];
    use_everything("First");
    run_threads(3, ^(int index) {
        while (index == 1 && !done)
            use_everything("Steady");
        while (index == 2 && !done)
            run_threads(1, ^(int index) { use_everything("Brief"); });
        for (int i = 0; index == 0 && i < 100; i++) {
            pid_t child = fork();
            CHECK(child >= 0);
            if (child == 0) {
                alarm(60);
                use_everything("Child");
                _exit(0);
            }
            int status;
            CHECK(waitpid(child, &status, 0) == child && status == 0);
        }
        done = 1;
    });
}
