// flags: -fobjc-arc
// Protocols and properties describe themselves, whether compiled or made at run time.
#include "root.h"

@protocol Named
@property(readonly) Root *name;
- (void)greet:(Root *)other;
@optional
@property int age;
+ (int)count;
@end
@protocol Titled <Named>
@end

@interface Person : Root <Titled>
@property(nonatomic, weak, getter=theFriend) Person *friend;
@property(class, readonly) int population;
@end
@implementation Person
@synthesize friend = _friend, name = _name;
+ (int)population { return 1; }
- (void)greet:(Root *)other {}
@end

#define SAME(first, second) (strcmp(first, second) == 0)

/// How many entries a copied list has.
#define COUNT(copy, ...) ({ unsigned count = 99; free((void *)copy(__VA_ARGS__, &count)); count; })

static void properties(void) {
    Class person = [Person class];
    objc_property_t friend = class_getProperty(person, "friend");
    CHECK(SAME(property_getName(friend), "friend"));
    CHECK(SAME(property_getAttributes(friend), "T@\"Person\",W,N,GtheFriend,V_friend"));
    char *getter = property_copyAttributeValue(friend, "G"), *weak = property_copyAttributeValue(friend, "W");
    CHECK(SAME(getter, "theFriend") && SAME(weak, "") && property_copyAttributeValue(friend, "C") == NULL);
    free(getter), free(weak);
    unsigned count;
    objc_property_attribute_t *attributes = property_copyAttributeList(friend, &count);
    CHECK(count == 5 && SAME(attributes[0].name, "T") && SAME(attributes[4].value, "_friend"));
    CHECK(class_getProperty(object_getClass(person), "population") && !class_getProperty(person, "population"));

    unsigned before = COUNT(class_copyPropertyList, person);
    CHECK(class_addProperty(person, "twin", attributes, count) && !class_addProperty(person, "twin", attributes, 1));
    free(attributes);
    CHECK(SAME(property_getAttributes(class_getProperty(person, "twin")), property_getAttributes(friend)));
    class_replaceProperty(person, "twin", (objc_property_attribute_t[]){{"T", "i"}, {"R", ""}}, 2);
    CHECK(SAME(property_getAttributes(class_getProperty(person, "twin")), "Ti,R"));
    CHECK(COUNT(class_copyPropertyList, person) == before + 1);
}

static void compiled(void) {
    Protocol *named = @protocol(Named), *titled = @protocol(Titled);
    CHECK(protocol_isEqual(objc_getProtocol("Named"), named) && !protocol_isEqual(named, titled));
    CHECK(SAME(protocol_getName(named), "Named") && SAME(object_getClassName(named), "Protocol"));
    CHECK(protocol_conformsToProtocol(titled, named) && !protocol_conformsToProtocol(named, titled));
    CHECK(class_conformsToProtocol([Person class], named) && !class_conformsToProtocol([Root class], named));
    CHECK(COUNT(class_copyProtocolList, [Person class]) == 1 && COUNT(protocol_copyProtocolList, titled) == 1);
    CHECK(SAME(protocol_getMethodDescription(named, @selector(greet:), YES, YES).types, "v24@0:8@16"));
    CHECK(SAME(_protocol_getMethodTypeEncoding(named, @selector(greet:), YES, YES), "v24@0:8@\"Root\"16"));
    CHECK(protocol_getMethodDescription(titled, @selector(count), NO, NO).name != NULL);
    CHECK(protocol_getMethodDescription(named, @selector(count), YES, NO).name == NULL);
    CHECK(COUNT(protocol_copyMethodDescriptionList, named, YES, YES) == 2);
    CHECK(COUNT(protocol_copyMethodDescriptionList, named, YES, NO) == 0);
    CHECK(COUNT(protocol_copyPropertyList, named) == 1 && protocol_getProperty(named, "name", YES, YES));
    unsigned count;
    objc_property_t *optional = protocol_copyPropertyList2(named, &count, NO, YES);
    CHECK(count == 1 && optional[0] == protocol_getProperty(named, "age", NO, YES));
    free(optional);
}

int main(void) {
    properties();
    compiled();

    unsigned before, after;
    free(objc_copyProtocolList(&before));
    Protocol *made = objc_allocateProtocol("Made");
    CHECK(objc_allocateProtocol("Named") == nil && objc_getProtocol("Made") == nil);
    protocol_addProtocol(made, @protocol(Titled));
    protocol_addMethodDescription(made, @selector(first), "v@:", YES, YES);
    protocol_addMethodDescription(made, @selector(second), "i@:", YES, YES);
    protocol_addProperty(made, "size", (objc_property_attribute_t[]){{"T", "i"}}, 1, YES, YES);
    objc_registerProtocol(made);
    free(objc_copyProtocolList(&after));
    CHECK(after == before + 1 && objc_getProtocol("Made") == made);
    CHECK(SAME(protocol_getMethodDescription(made, @selector(second), YES, YES).types, "i@:"));
    CHECK(SAME(property_getAttributes(protocol_getProperty(made, "size", YES, YES)), "Ti"));
    CHECK(class_addProtocol([Root class], made) && !class_addProtocol([Root class], made));
    CHECK(class_conformsToProtocol([Root class], @protocol(Named)));
}
