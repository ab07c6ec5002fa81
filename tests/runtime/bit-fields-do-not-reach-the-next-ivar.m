// flags: -fno-objc-arc
// Writing a bit-field's whole declared type, as key-value coding does, leaves the next ivar alone.
#include "root.h"

@interface Flags : Root {
  @public
    short before;
    unsigned low : 1, high : 12, top : 2;
    unsigned after;
    unsigned lone : 1;
    char last;
}
@end
@implementation Flags
@end

static void clear(id object, const char *name) {
    memset((char *)object + ivar_getOffset(class_getInstanceVariable([Flags class], name)), 0, sizeof(unsigned));
}

int main(void) {
    Flags *flags = [Flags new];
    flags->before = -1, flags->after = ~0u, flags->last = 7;
    flags->low = 1, flags->high = 4095, flags->top = 2, flags->lone = 1;
    CHECK(flags->low == 1 && flags->high == 4095 && flags->top == 2 && flags->lone == 1);
    clear(flags, "low"), clear(flags, "top"), clear(flags, "lone");
    CHECK(flags->before == -1 && flags->after == ~0u && flags->last == 7);
    CHECK((char *)&flags->last < (char *)flags + class_getInstanceSize([Flags class]));
}
