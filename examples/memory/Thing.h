// What the programs of docs/memory-management.md share: an object that announces its death, and two ways to print.
#import <Foundation/Foundation.h>
#include <objarc/inspect.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>
#include <stdio.h>

/// Prints a statement, and then runs it.
#define DO(...) puts(#__VA_ARGS__ ";"); __VA_ARGS__
/// Prints an integer expression and its value.
#define SHOW(...) printf("  %s is %ld\n", #__VA_ARGS__, (long)(__VA_ARGS__))

@interface Thing : NSObject
@end

@implementation Thing
+ (void)load { setvbuf(stdout, NULL, _IOLBF, 0); } // Keeps both streams in order in a pipe.
- (void)dealloc {
    puts("  a Thing is freed");
#if !__has_feature(objc_arc)
    [super dealloc];
#endif
}
@end
