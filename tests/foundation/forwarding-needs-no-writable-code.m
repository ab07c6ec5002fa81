// flags: -fobjc-arc
// Hardened systems refuse memory that is writable and executable, and code in temporary files.
#import "raises.h"

@interface Echo : NSProxy
@end

@implementation Echo
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector { return [@"" methodSignatureForSelector:selector]; }
- (void)forwardInvocation:(NSInvocation *)invocation { [invocation invokeWithTarget:@"four"]; }
@end

static int improvisedCode(void) {
    FILE *maps = fopen("/proc/self/maps", "r");
    char line[PATH_MAX + 200], access[5];
    int count = 0;
    while (fgets(line, sizeof line, maps) && sscanf(line, "%*s %4s", access) == 1) {
        count += access[2] == 'x' && (access[1] == 'w' || access[3] == 's' || !strchr(line, '/'));
    }
    fclose(maps);
    return count;
}

int main(void) {
    @autoreleasepool {
        int before = improvisedCode();
        CHECK(((NSString *)[Echo alloc]).length == 4);
        CHECK(improvisedCode() == before);
    }
}
