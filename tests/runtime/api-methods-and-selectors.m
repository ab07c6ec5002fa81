// flags: -fno-objc-arc
// Every way to find or change a method agrees with what a send then does.
#include "root.h"
#include <objc/encoding.h>

typedef struct {
    long parts[4];
} Large;

@interface Parent : Root
@end
@implementation Parent
- (int)one { return 1; }
- (int)two { return 2; }
- (Large)large { return (Large){{1, 2, 3, 4}}; }
- (long double)extended { return 1.5L; }
+ (int)three { return 3; }
+ (id)allocWithZone:(void *)zone { return [self alloc]; }
@end
@interface Child : Parent
@end
@implementation Child
- (int)one { return 10 + [super one]; }
@end

static int seven(id self, SEL _cmd) { return 7; }
static int eight(id self, SEL _cmd) { return 8; }

#define CALL(imp, object, selector) ((int (*)(id, SEL))(imp))(object, selector)

static void selectors(void) {
    SEL plain = sel_registerName("fresh:"), typed = sel_registerTypedName_np("fresh:", "v@:i"), found[4];
    CHECK(sel_getUid("fresh:") == plain && sel_registerTypedName_np("fresh:", "v@:i") == typed);
    CHECK(sel_isEqual(plain, typed) && !sel_isEqual(plain, @selector(one)) && !sel_isEqual(plain, NULL));
    CHECK(strcmp(sel_getName(typed), "fresh:") == 0 && strcmp(sel_getType_np(typed), "v@:i") == 0);
    CHECK(sel_getType_np(plain) == NULL && sel_registerName(NULL) == NULL);
    const char *types[4];
    CHECK(sel_copyTypes_np("fresh:", types, 4) == 1 && strcmp(types[0], "v@:i") == 0);
    CHECK(sel_copyTypedSelectors_np("fresh:", found, 4) == 1 && found[0] == typed);
    sel_registerTypedName_np("fresh:", "v@:d");
    CHECK(sel_copyTypes_np("fresh:", NULL, 0) == 2 && sel_copyTypes_np("never:", NULL, 0) == 0);
}

static void look_ups(id child) {
    SEL one = @selector(one);
    struct objc_super parent = {child, [Parent class]};
    CHECK(CALL(objc_msgSend, child, one) == 11 && CALL(objc_msg_lookup(child, one), child, one) == 11);
    CHECK(CALL(objc_msg_lookup(nil, one), nil, one) == 0 && CALL(objc_msg_lookup2(&child, one), child, one) == 11);
    CHECK(CALL(objc_msg_lookup_super(&parent, one), child, one) == 1);
    CHECK(CALL(objc_slot_lookup_super(&parent, one)->method, child, one) == 1);
    CHECK(CALL(objc_msg_lookup_sender(&child, one, nil)->method, child, one) == 11);
    struct objc_slot *slot = objc_get_slot([Child class], one);
    CHECK(CALL(slot->method, child, one) == 11 && slot->types[0] == 'i');
    CHECK(objc_get_slot2([Child class], @selector(absent), NULL) == NULL);
    CHECK(((long double (*)(id, SEL))objc_msgSend_fpret)(child, @selector(extended)) == 1.5L);
    CHECK(((Large(*)(id, SEL))objc_msgSend_stret)(child, @selector(large)).parts[3] == 4);
    IMP large = class_getMethodImplementation_stret([Child class], @selector(large));
    CHECK(((Large(*)(id, SEL))large)(child, @selector(large)).parts[2] == 3);
}

int main(void) {
    selectors();
    Child *child = objc_alloc_init([Child class]), *other = objc_alloc([Child class]);
    [objc_allocWithZone([Child class]) release];
    CHECK(live_objects() == 2 && objc_alloc_init(Nil) == nil);
    look_ups(child);

    Method one = class_getInstanceMethod([Parent class], @selector(one));
    Method two = class_getInstanceMethod([Child class], @selector(two));
    CHECK(sel_isEqual(method_getName(two), @selector(two)) && strcmp(method_getTypeEncoding(two), "i16@0:8") == 0);
    CHECK(strcmp(sel_getType_np(method_getTypedSelector_np(two)), "i16@0:8") == 0);
    CHECK(class_getClassMethod([Child class], @selector(three)) && !class_getClassMethod([Child class], @selector(one)));
    CHECK(class_respondsToSelector([Child class], @selector(two)) && !class_respondsToSelector(Nil, @selector(two)));
    unsigned count;
    Method *methods = class_copyMethodList([Child class], &count);
    CHECK(count == 1 && sel_isEqual(method_getName(methods[0]), @selector(one)) && methods[1] == NULL);
    free(methods);

    method_exchangeImplementations(one, two);
    CHECK([child one] == 12 && [child two] == 1);
    CHECK(CALL(method_setImplementation(two, (IMP)seven), child, NULL) == 1 && [child two] == 7);

    uint64_t version, same;
    id receiver = child;
    CHECK((Method)objc_get_slot2([Child class], @selector(two), &version) == two);
    CHECK(objc_slot_lookup_version(&receiver, @selector(two), &same)->method == (IMP)seven);
    CHECK(version == objc_method_cache_version && same == version);
    CHECK(class_replaceMethod([Child class], @selector(two), (IMP)eight, "i16@0:8") == NULL);
    CHECK(version != objc_method_cache_version && [child two] == 8 && method_getImplementation(two) == (IMP)seven);
    CHECK(!class_addMethod([Child class], @selector(two), (IMP)seven, "i16@0:8"));
    CHECK(class_getMethodImplementation([Child class], @selector(two)) == (IMP)eight);

    CHECK(object_addMethod_np(child, @selector(one), (IMP)seven, "i16@0:8"));
    CHECK([child one] == 7 && [other one] == 12 && object_getClass(child) == [Child class]);
    CHECK(object_replaceMethod_np(child, @selector(one), (IMP)eight, "i16@0:8") == (IMP)seven && [child one] == 8);
    [child release];
    CHECK(live_objects() == 1);
}
