// flags: -fno-objc-arc
// objarc_inspect decodes objects, and sends them no message.
#import <Foundation/Foundation.h>
#include <objc/runtime.h>
#import "inspected.h"

static int messages;

@interface Shy : NSObject
@end
@implementation Shy
+ (void)initialize { messages++; }
- (Class)class { messages++; return Nil; }
- (NSString *)description { messages++; return nil; }
- (void)dealloc {
    SAYS(self, "0: it is deallocating");
    [super dealloc];
}
@end

int main(void) {
    Class class = objc_getClass("Shy");
    SAYS(class, "is the class Shy");
    SAYS(object_getClass(class), "is the metaclass Shy");
    SAYS(&class, "is not an object");
    CHECK(messages == 0);
    SAYS(@42, "tagged pointer");
    SAYS(@"a string that is not tagged", "it is not counted");
    void (^block)(void) = ^{ (void)class; };
    SAYS(block, "_NSConcreteStackBlock");
    block = [block copy];
    SAYS(block, "before the object");
    [block release];

    Shy *shy = [Shy new];
    messages = 0;
    SAYS(shy, "heap");
    SAYS(shy, "flags        packed\n");
    for (int i = 0; i < 9999; i++) [shy retain];
    SAYS(shy, "count        10000: ");
    for (int i = 0; i < 9999; i++) [shy release];
    SAYS(shy, "count        1\n");
    objc_setAssociatedObject(shy, (void *)8, (id)16, OBJC_ASSOCIATION_ASSIGN);
    SAYS(shy, "key 0x8 refers to 0x10, not an object");
    for (long key = 100; key < 139; key++) objc_setAssociatedObject(shy, (void *)key, @42, OBJC_ASSOCIATION_RETAIN);
    SAYS(shy, "and 8 more");
    CHECK(messages == 0);
    [shy release];
}
