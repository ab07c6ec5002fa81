// flags: -fno-objc-arc
// The ARC, accessor and block entry points do what the headers say when they are called directly.
#include "root.h"
#include <Block_private.h>
#include <objc/capabilities.h>
#include <objc/objc-accessors.h>

OBJC_REQUIRE_CAPABILITY(OBJC_CAP_ARC)

@interface Holder : Root {
  @public
    id held;
}
@end
@implementation Holder
- (id)copy { return [Holder new]; }
- (id)copyWithZone:(void *)zone { return [Holder new]; }
@end

#define COUNT(object) object_getRetainCount_np(object)

static void strong(id object) {
    void *pool = objc_autoreleasePoolPush();
    CHECK(objc_retainAutorelease(object) == object && _objc_rootAutorelease(_objc_rootRetain(object)) == object);
    CHECK(objc_arc_autorelease_count_np() >= 2 && objc_arc_autorelease_count_for_object_np(object) == 2);
    CHECK(objc_retainAutoreleasedReturnValue(objc_retainAutoreleaseReturnValue(object)) == object);
    CHECK(objc_unsafeClaimAutoreleasedReturnValue(objc_autoreleaseReturnValue(object)) == object);
    objc_autoreleasePoolPop(pool);
    id slot = nil;
    objc_storeStrong(&slot, object);
    CHECK(slot == object && _objc_rootRetainCount(object) == 2);
    _objc_rootRelease(object);
    CHECK(!objc_release_fast_no_destroy_np(objc_retain_fast_np(object)) && COUNT(object) == 1);
}

static void weak(void) {
    id object = class_createInstance([Root class], 0), first, second, third;
    CHECK(objc_initWeak(&first, nil) == nil && objc_storeWeak(&first, object) == object);
    objc_copyWeak(&second, &first);
    objc_moveWeak(&third, &second);
    @autoreleasepool {
        CHECK(objc_loadWeak(&third) == object && COUNT(object) == 2);
    }
    CHECK(objc_release_fast_no_destroy_np(object) && objc_loadWeakRetained(&first) == nil);
    objc_delete_weak_refs(object);
    objc_clear_deallocating(object);
    _objc_rootDealloc(object);
    CHECK(objc_loadWeakRetained(&third) == nil);
    objc_destroyWeak(&first);
    objc_destroyWeak(&third);
}

static void in_place(id value) {
    _Alignas(16) char memory[32] = {0};
    id object = objc_constructInstance([Holder class], memory);
    CHECK(object == (id)memory && object_getClass(object) == [Holder class]);
    objc_setAssociatedObject(object, memory, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    objc_removeAssociatedObjects(object);
    CHECK(objc_getAssociatedObject(object, memory) == nil && COUNT(value) == 1);
    objc_setAssociatedObject(object, memory, value, OBJC_ASSOCIATION_RETAIN);
    CHECK(COUNT(value) == 2 && objc_destructInstance(object) == memory && COUNT(value) == 1);
}

static void add_to(void *to, const void *from) { *(int *)to += *(const int *)from; }

static void accessors(id value) {
    Holder *holder = [Holder new];
    ptrdiff_t offset = (char *)&holder->held - (char *)holder;
    void (*setters[])(id, SEL, id, ptrdiff_t) = {objc_setProperty_atomic, objc_setProperty_atomic_copy,
                                                 objc_setProperty_nonatomic, objc_setProperty_nonatomic_copy};
    for (int index = 0; index < 4; index++) {
        setters[index](holder, NULL, value, offset);
        CHECK((holder->held == value) == (index % 2 == 0) && COUNT(value) == 2u - index % 2);
    }
    objc_setProperty(holder, NULL, offset, value, YES, NO);
    @autoreleasepool {
        CHECK(objc_getProperty(holder, NULL, offset, YES) == value);
    }
    objc_setProperty(holder, NULL, offset, nil, NO, YES);
    [holder release];

    int numbers[4] = {3};
    objc_getPropertyStruct(&numbers[1], &numbers[0], sizeof(int), YES, NO);
    objc_setPropertyStruct(&numbers[2], &numbers[1], sizeof(int), YES, NO);
    objc_copyPropertyStruct(&numbers[3], &numbers[2], sizeof(int), YES, NO);
    objc_getCppObjectAtomic(&numbers[3], &numbers[0], add_to);
    objc_setCppObjectAtomic(&numbers[3], &numbers[0], add_to);
    objc_copyCppObjectAtomic(&numbers[3], &numbers[0], add_to);
    CHECK(numbers[3] == 12);
}

static void blocks(id value) {
    id (^stack)(void) = ^{ return value; }, (^heap)(void) = objc_retainBlock(stack);
    CHECK(object_getClass(stack) == (Class)_NSConcreteStackBlock && object_getClass(^{}) == (Class)_NSConcreteGlobalBlock);
    CHECK(((struct Block_layout *)heap)->isa == _NSConcreteMallocBlock && COUNT(value) == 2);
    CHECK(_Block_has_signature(heap) && strcmp(_Block_signature(heap), "@8@?0") == 0);
    CHECK(block_getType_np(heap) == _Block_signature(heap) && _Block_tryRetain(heap) && !_Block_isDeallocating(heap));
    Block_release(heap);
    CHECK(heap() == value && COUNT(value) == 2);
    Block_release(heap);
    CHECK(objc_create_block_classes_as_subclasses_of([Holder class]));
    CHECK(!objc_create_block_classes_as_subclasses_of([Root class]));
    CHECK(class_respondsToSelector(object_getClass(stack), @selector(copyWithZone:)));
}

int main(void) {
    id object = [Holder new];
    strong(object);
    weak();
    in_place(object);
    accessors(object);
    blocks(object);
    CHECK(COUNT(object) == 1 && live_objects() == 1);
    CHECK(objc_test_capability(OBJC_CAP_SMALL_OBJECTS) && !objc_test_capability(OBJC_CAP_TYPE_DEPENDENT_DISPATCH));
    CHECK(!objc_test_capability(-1) && !objc_test_capability(99));
}
