// Moving a reference out of ARC's hands, and back.
#import "Thing.h"

int main(void) {
    DO(Thing *thing = [Thing new]);
    DO(CFTypeRef borrowed = (__bridge CFTypeRef)thing);
    SHOW(CFGetRetainCount(borrowed));
    DO(CFTypeRef owned = (__bridge_retained CFTypeRef)thing);
    SHOW(CFGetRetainCount(owned));
    DO(thing = nil);
    DO(thing = (__bridge_transfer Thing *)owned);
    SHOW(CFGetRetainCount(borrowed));
    DO(thing = nil);
}
