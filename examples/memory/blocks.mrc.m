// Where blocks live, and what copying one retains.
#import "Thing.h"

#define CLASS_OF(block) printf("  %s is a %s\n", #block, object_getClassName(block))

int main(void) {
    DO(Thing *captured = [Thing new]; __block Thing *shared = [Thing new]);
    DO(void (^plain)(void) = ^{});
    CLASS_OF(plain);
    DO(void (^literal)(void) = ^{ [captured isEqual:shared]; });
    CLASS_OF(literal);
    DO(void (^copy)(void) = [literal copy]);
    CLASS_OF(copy);
    SHOW([captured retainCount]);
    SHOW([shared retainCount]);
    [copy release];
    DO([captured release]; [shared release]);
}
