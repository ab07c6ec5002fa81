// flags: -fobjc-arc
// Each kind of value goes into an invocation, on to the real method and back.
#import "raises.h"

typedef struct { char a, b, c; } Bytes;
typedef struct { float x, y, z; } Floats;
typedef struct { double x, y; } Pair;
typedef struct { Pair origin, size; } Box;
typedef struct { float a; double b; } Widening;
typedef struct { float a; int b; float c; } Mixed;
typedef struct { double a; long b; } Split;
typedef struct { short values[5]; } Shorts;
typedef struct { int values[300]; } Large;
typedef struct { unsigned a : 3, b : 20; float c, d; } Bits;
typedef struct { long double value; } Extended;
typedef union { double a; long b; } Either;
typedef union { float a[2]; double b; } Reals;
typedef float _Complex Complex;
typedef long double LongDouble;

#define KINDS(KIND)                                                                                             \
    KIND(char, -5, a == b) KIND(short, -300, a == b) KIND(bool, true, a == b) KIND(long, -(1l << 40), a == b)   \
    KIND(float, 1.5f, a == b) KIND(double, -2.25, a == b) KIND(LongDouble, 1 / 3.0L, a == b)                    \
    KIND(SEL, @selector(init), a == b) KIND(Class, NSString.class, a == b) KIND(id, NSDate.distantPast, a == b) \
    KIND(NSRange, NSMakeRange(3, 4), a.length == b.length) KIND(Complex, ((Complex){1, 2}), a == b)             \
    KIND(Bytes, ((Bytes){1, 2, 3}), a.c == b.c) KIND(Floats, ((Floats){1, 2, 3}), a.y == b.y && a.z == b.z)     \
    KIND(Box, ((Box){{1, 2}, {3, 4}}), a.origin.x == b.origin.x && a.size.y == b.size.y)                        \
    KIND(Widening, ((Widening){1, 2}), a.a == b.a && a.b == b.b)                                                \
    KIND(Mixed, ((Mixed){1, 2, 3}), a.a == b.a && a.c == b.c) KIND(Split, ((Split){1, 2}), a.a == b.a && a.b == b.b) \
    KIND(Shorts, ((Shorts){{1, 2, 3, 4, 5}}), a.values[4] == b.values[4])                                       \
    KIND(Large, ((Large){{[299] = 7}}), a.values[299] == b.values[299])                                         \
    KIND(Bits, ((Bits){5, 70000, 3, 4}), a.b == b.b && a.c == b.c && a.d == b.d)                                \
    KIND(Extended, ((Extended){1 / 7.0L}), a.value == b.value) KIND(Either, ((Either){.b = 9}), a.b == b.b)     \
    KIND(Reals, ((Reals){.b = 0.1}), a.b == b.b)

@interface Real : NSObject
@end

// The second value comes once the registers have run out.
#define METHOD(T, value, same)                                                                                  \
    -(T)pass##T:(T)a:(long)i:(long)j:(long)k:(double)x:(double)y:(T)b:(int)last {                               \
        CHECK((same) && i == 1 && j == 2 && k == 3 && x == 4 && y == 5 && last == 6);                           \
        return b;                                                                                               \
    }

@implementation Real
KINDS(METHOD)
- (int)sum:(int[3])values { return values[0] + values[2]; }
@end

@interface Gatherer : NSProxy
@property Real *real;
@end

@implementation Gatherer
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector { return [self.real methodSignatureForSelector:selector]; }
- (void)forwardInvocation:(NSInvocation *)invocation { [invocation invokeWithTarget:self.real]; }
@end

@interface Redirector : NSObject
@end

@implementation Redirector
- (id)forwardingTargetForSelector:(SEL)selector { return [Real new]; }
@end

int main(void) {
    @autoreleasepool {
        Gatherer *gatherer = [Gatherer alloc];
        gatherer.real = [Real new];
        for (Real *object in @[ gatherer, [Redirector new] ]) {
#define TRY(T, value, same) { T a = value, b = [object pass##T:a:1:2:3:4:5:a:6]; CHECK(same); }
            KINDS(TRY)
            CHECK([object sum:(int[]){1, 2, 3}] == 4);
        }
    }
}
