// flags: -fno-objc-arc
// A class can be built, found, listed, moved and disposed of.
#include "root.h"
#include <objc/hooks.h>

@interface Root (Added)
- (int)answer;
+ (int)answer;
@end

static int initialized;
static int one(id self, SEL _cmd) { return 1; }
static int two(id self, SEL _cmd) { return 2; }
static void initialize(id self, SEL _cmd) { initialized++; }
static Class supply(const char *name) { return strcmp(name, "Lazy") == 0 ? [Root class] : Nil; }

static Class make(Class superclass, const char *name, int (*answer)(id, SEL)) {
    Class made = objc_allocateClassPair(superclass, name, 0);
    if (answer) {
        CHECK(class_addMethod(made, @selector(answer), (IMP)answer, "i@:"));
        CHECK(class_addMethod(object_getClass(made), @selector(answer), (IMP)answer, "i@:"));
    }
    objc_registerClassPair(made);
    return made;
}

static int times_listed(Class wanted) {
    unsigned count;
    Class *copied = objc_copyClassList(&count), filled[count], each;
    CHECK(objc_getClassList(NULL, 0) == (int)count && objc_getClassList(filled, count) == (int)count);
    int times = 0;
    for (unsigned index = 0; index < count; index++)
        times += (copied[index] == wanted) + (filled[index] == wanted);
    for (void *state = NULL; (each = objc_next_class(&state));)
        times += each == wanted;
    free(copied);
    return times;
}

static void ivars(void) {
    Class made = objc_allocateClassPair([Root class], "Made", 16);
    CHECK(class_addIvar(made, "flag", 1, 0, "c") && class_addIvar(made, "object", 8, 3, "@"));
    CHECK(!class_addIvar(made, "flag", 1, 0, "c") && objc_lookUpClass("Made") == Nil);
    class_addMethod(object_getClass(made), @selector(initialize), (IMP)initialize, "v@:");
    objc_registerClassPair(made);
    CHECK(!class_addIvar(made, "late", 1, 0, "c") && objc_allocateClassPair(Nil, "Made", 0) == Nil);

    Ivar ivar = class_getInstanceVariable(made, "object");
    CHECK(strcmp(ivar_getName(ivar), "object") == 0 && strcmp(ivar_getTypeEncoding(ivar), "@") == 0);
    CHECK(ivar_getOffset(ivar) == 16 && class_getInstanceSize(made) == 24);
    unsigned count;
    Ivar *list = class_copyIvarList(made, &count);
    CHECK(count == 2 && list[1] == ivar && list[2] == NULL);
    free(list);
    CHECK(class_getInstanceVariable(made, "isa") && !class_getInstanceVariable(made, "none"));
    CHECK(class_getClassVariable(made, "object") == NULL);
    class_setIvarLayout(made, NULL);
    class_setWeakIvarLayout(made, NULL);
    CHECK(class_getIvarLayout(made) == NULL && class_getWeakIvarLayout(made) == NULL);

    objc_send_initialize(made);
    objc_send_initialize(made);
    CHECK(initialized == 1);
    id object = class_createInstance(made, 8);
    CHECK(object_getIndexedIvars(object) == (char *)object + 24);
    strcpy(object_getIndexedIvars(object), "extra");
    void *value;
    CHECK(object_setInstanceVariable(object, "object", &made) == ivar && object_getIvar(object, ivar) == made);
    object_setIvar(object, ivar, [Root class]);
    CHECK(object_getInstanceVariable(object, "object", &value) == ivar && *(id *)value == [Root class]);
    id copy = object_copy(object, 32);
    CHECK(object_getIvar(copy, ivar) == [Root class] && strcmp(object_getIndexedIvars(copy), "extra") == 0);
    CHECK(object_dispose(object) == nil && object_dispose(copy) == nil);
}

int main(void) {
    ivars();
    Class first = make([Root class], "First", one), second = make([Root class], "Second", two);
    Class child = make(first, "Child", NULL), meta = object_getClass(child);
    CHECK(objc_getClass("Child") == child && objc_getRequiredClass("Child") == child);
    CHECK(objc_get_class("Child") == child && objc_lookup_class("Child") == child);
    CHECK(objc_getMetaClass("Child") == meta && objc_get_meta_class("Child") == meta);
    CHECK(class_isMetaClass(meta) && !class_isMetaClass(child) && object_isClass(child));
    CHECK(strcmp(class_getName(meta), "Child") == 0 && class_getSuperclass(meta) == object_getClass(first));
    CHECK(class_getSuperclass(objc_getMetaClass("Root")) == [Root class] && times_listed(child) == 3);
    class_setVersion(child, 5);
    CHECK(class_getVersion(child) == 5);
    CHECK(class_registerAlias_np(first, "Alias") && objc_getClass("Alias") == first && times_listed(first) == 3);
    extern Class alias_getClass(const char *alias);
    CHECK(!class_registerAlias_np(second, "Child") && alias_getClass("Alias") == first && !alias_getClass("Child"));

    id object = [child new];
    CHECK([object answer] == 1 && [child answer] == 1 && !object_isClass(object));
    CHECK(class_setSuperclass(child, second) == first && [object answer] == 2 && [child answer] == 2);
    CHECK(object_setClass(object, first) == child && [object answer] == 1);
    [object release];
    objc_disposeClassPair(child);
    CHECK(objc_getClass("Child") == nil && times_listed(child) == 0);
    CHECK([make(first, "Child", NULL) answer] == 1 && [make(Nil, "NewRoot", two) answer] == 2);

    _objc_lookup_class = supply;
    CHECK(objc_getClass("Lazy") == [Root class] && objc_lookUpClass("Lazy") == Nil && objc_getClass("None") == nil);

    id tagged = (id)(uintptr_t)(9 << OBJC_SMALL_OBJECT_SHIFT | 3);
    CHECK(objc_registerSmallObjectClass_np(second, 3) && !objc_registerSmallObjectClass_np(first, 3));
    CHECK(object_getClass(tagged) == second && [tagged answer] == 2 && objc_retain(tagged) == tagged);

    CHECK(object_getClass(nil) == Nil && class_getSuperclass(Nil) == Nil && class_getInstanceSize(Nil) == 0);
    CHECK(strcmp(class_getName(Nil), "nil") == 0 && objc_getClass(NULL) == nil && !class_createInstance(Nil, 0));
}
