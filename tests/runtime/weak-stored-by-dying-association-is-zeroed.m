// flags: -fno-objc-arc
// An object that counts for itself does not look dead to its associated values, which may store it weakly as they go.
#include "root.h"

static id watcher;

@interface Host : Root
@end
@implementation Host
- (instancetype)retain { return self; }
- (oneway void)release { [self dealloc]; }
@end

@interface Guest : Root {
@public
    id host;
}
@end
@implementation Guest
- (void)dealloc {
    objc_storeWeak(&watcher, host);
    [super dealloc];
}
@end

int main(void) {
    for (int round = 0; round < 100; round++) {
        Guest *guest = [Guest new];
        id host = guest->host = [Host new];
        objc_setAssociatedObject(host, &watcher, guest, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        [guest release];
        [host release];
        id successor = [Root new];
        CHECK(objc_loadWeakRetained(&watcher) == nil);
        [successor release];
    }
    CHECK(live_objects() == 0);
}
