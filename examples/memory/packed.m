// An NSObject's first word holds its class, its count and its flags.
#import "Thing.h"

int main(void) {
    DO(Thing *thing = [Thing new], *other = thing);
    DO(objarc_inspect(thing));
    SHOW(class_getInstanceSize(Thing.class));
}
