// flags: -fobjc-arc -Wno-format
// Formats agree with printf, and take objects, UTF-16 and numbered arguments.
#import <Foundation/Foundation.h>
#import "check.h"

#define GIVES(expected, ...) CHECK(strcmp([NSString stringWithFormat:@__VA_ARGS__].UTF8String, expected) == 0)
#define AS_PRINTF(...)                               \
    do {                                             \
        char printed[1024];                          \
        snprintf(printed, sizeof printed, __VA_ARGS__); \
        GIVES(printed, __VA_ARGS__);                 \
    } while (0)

static NSString *viaList(NSString *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    NSString *result = [[NSString alloc] initWithFormat:format arguments:arguments];
    va_end(arguments);
    return result;
}

int main(void) {
    @autoreleasepool {
        AS_PRINTF("%d %i %u %ld %lu %lld %zu 100%%", INT_MIN, -1, UINT_MAX, LONG_MIN, ULONG_MAX, -5LL, sizeof(int));
        AS_PRINTF("[%5d] [%-5d] [%05d] [%+d] [%.3d] [%#x] [%lX] [%o] [%hhd] [%hu]", 1, 2, 3, 4, 5, 255, -1L, 8, 300, -1);
        AS_PRINTF("%f %.2f %10.3e %g %a %.f %Lf %d", 1.5, 2.345, 1e10, 0.0001, 1.0, 2.5, 3.25L, 7);
        AS_PRINTF("%f", 1e300);
        AS_PRINTF("[%*d] [%*d] [%.*f] [%.*s] [%.*s]", 4, 1, -4, 2, 1, 0.25, 2, "abc", -1, "abc");
        AS_PRINTF("[%s] [%6s] [%-6s] [%c] [%3c] [%p]", "naïve", "ab", "cd", 'x', 'y', (void *)0x1234);
        AS_PRINTF("%d %f %d %f %d %f %d %f %d %f %d %f %d %f %d %f %d %f %Lf %d %f", 1, 1., 2, 2., 3, 3., 4, 4., 5, 5., 6,
                  6., 7, 7., 8, 8., 9, 9., 9.5L, 10, 10.);
        AS_PRINTF("%3$s %1$.1f %2$*4$d %1$g", 1.5, 7, "first", 3);

        const unichar wide[] = {0x5f15, 'a', 0};
        GIVES("é 引 引a (null) (null) NSObject 0x0", "%@ %C %S %@ %s %@ %p", @"é", wide[0], wide, nil, NULL, NSObject.class, NULL);
        GIVES("b → a", "%2$@ → %1$@", @"a", @"b");
        GIVES("50", "50%");
        int untouched = 1;
        GIVES("ab 2", "ab%n %d", &untouched, 2);
        CHECK(untouched == 1);
        CHECK([viaList(@"%@ %d %.1f", @"list", 3, 0.5) isEqual:@"list 3 0.5"]);
    }
}
