// What does not fit in the header word goes to a side table.
#import "Thing.h"

static Thing *owners[10000];
static char key;

int main(void) {
    DO(Thing *thing = [Thing new]);
    DO(for (int i = 0; i < 10000; i++) owners[i] = thing);
    DO(__weak Thing *watcher = thing);
    DO(objc_setAssociatedObject(thing, &key, [NSObject new], OBJC_ASSOCIATION_RETAIN));
    DO(objarc_inspect(thing));
}
