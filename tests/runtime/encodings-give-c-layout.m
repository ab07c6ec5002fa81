// flags: -fno-objc-arc
// The encoding functions agree with the compiler.
#include "root.h"
#include <objc/encoding.h>

struct Bits {
    char first;
    int low : 3;
    unsigned wide : 30;
    int : 0;
    long long wider : 40;
    char last;
};
struct Mixed {
    char tag;
    struct { short x; double y; } inner;
    union { char bytes[9]; int number; } either;
    _Complex float complex;
    _Atomic short counter;
    long double extended;
    void (^block)(int);
    struct Mixed *next;
    __int128 huge;
    _Bool flag;
};
typedef float Vector __attribute__((vector_size(16)));

@interface Sample : Root
@end
@implementation Sample
- (const char *)take:(inout id *)a block:(void (^)(Root *))b bits:(struct Bits)c { return NULL; }
- (Vector)vector { return (Vector){0}; }
@end

#define CHECK_LAYOUT(type)                                                                                             \
    CHECK(objc_sizeof_type(@encode(type)) == sizeof(type) && objc_alignof_type(@encode(type)) == _Alignof(type) &&     \
          objc_aligned_size(@encode(type)) == sizeof(type) && *objc_skip_typespec(@encode(type)) == 0)

static int is_copy_of(char *copy, const char *text) {
    int is_same = strcmp(copy, text) == 0;
    free(copy);
    return is_same;
}

int main(void) {
    CHECK_LAYOUT(char);
    CHECK_LAYOUT(long);
    CHECK_LAYOUT(SEL);
    CHECK_LAYOUT(int (*)(void));
    CHECK_LAYOUT(short[3][5]);
    CHECK_LAYOUT(struct Bits);
    CHECK_LAYOUT(struct Mixed);
    CHECK(objc_promoted_size("c") == 8 && objc_promoted_size("[9c]") == 16);
    CHECK(objc_get_type_qualifiers("VNO@") == (_F_ONEWAY | _F_INOUT | _F_BYCOPY));
    CHECK(strcmp(objc_skip_type_qualifiers("rn^i"), "^i") == 0 && strcmp(objc_skip_argspec("^i16@0"), "@0") == 0);

#define AT(member) offsetof(struct Mixed, member)
    size_t offsets[] = {AT(tag),      AT(inner), AT(either), AT(complex), AT(counter),
                        AT(extended), AT(block), AT(next),   AT(huge),    AT(flag)};
    struct objc_struct_layout layout;
    unsigned count = 0, offset, alignment;
    const char *type;
    for (objc_layout_structure(@encode(struct Mixed), &layout); objc_layout_structure_next_member(&layout); count++) {
        objc_layout_structure_get_info(&layout, &offset, &alignment, &type);
        CHECK(count < 10 && offset == offsets[count] && alignment == objc_alignof_type(type));
        objc_layout_structure_get_info(&layout, NULL, NULL, NULL);
    }
    CHECK(count == 10 && !objc_layout_structure_next_member(&layout));

    Method method = class_getInstanceMethod([Sample class], @selector(take:block:bits:));
    CHECK(method_getNumberOfArguments(method) == 5 && method_get_number_of_arguments(method) == 5);
    CHECK(is_copy_of(method_copyReturnType(method), "r*") && is_copy_of(method_copyArgumentType(method, 2), "N^@"));
    CHECK(is_copy_of(method_copyArgumentType(method, 3), "@?") && !strchr(method_getTypeEncoding(method), '"'));
    CHECK(is_copy_of(method_copyArgumentType(method, 4), @encode(struct Bits)));
    CHECK(method_copyArgumentType(method, 5) == NULL && method_copyReturnType(NULL) == NULL);
    char buffer[5] = "....";
    method_getArgumentType(method, 4, buffer, 3);
    CHECK(strcmp(buffer, "{Bi.") == 0);
    method_getReturnType(method, buffer, 4);
    CHECK(memcmp(buffer, "r*\0", 4) == 0);
    method_getArgumentType(method, 9, buffer, 4);
    CHECK(buffer[0] == 0);
    CHECK(method_getNumberOfArguments(class_getInstanceMethod([Sample class], @selector(vector))) == 2);
}
