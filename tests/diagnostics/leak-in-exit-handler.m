// flags: -fno-objc-arc
// expect: leak Farewell leave
#import <Foundation/Foundation.h>

@interface Farewell : NSObject
@end
@implementation Farewell
@end

static void leave(void) { [[Farewell alloc] init]; }

int main(void) { return atexit(leave); }
