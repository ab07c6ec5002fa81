// Try `objarc explain --function greet greet.m`.
#import <Foundation/Foundation.h>

static void greet(void) {
    NSString *name = [NSString stringWithFormat:@"visitor %d", 1000];
    __weak NSString *watcher = name;
    NSLog(@"Hello, %@", watcher);
}

int main(void) {
    @autoreleasepool { greet(); }
}
