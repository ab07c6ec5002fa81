// flags: -fobjc-arc
// stderr:  program[
// stderr: ] café has 3 items
#import <Foundation/Foundation.h>

int main(void) { NSLog(@"%@ has %d items", @"café", 3); }
