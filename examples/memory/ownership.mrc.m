// Counting by hand. The file's name turns ARC off.
#import "Thing.h"

int main(void) {
    DO(Thing *thing = [Thing new]);
    SHOW([thing retainCount]);
    DO([thing retain]);
    SHOW([thing retainCount]);
    DO([thing release]);
    DO([thing release]);
    DO(thing = nil);
    SHOW([thing retainCount]);
}
