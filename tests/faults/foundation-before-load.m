// flags: -fobjc-arc
// A constructor that runs before its own file's classes are loaded can use them, its literals and Foundation.
#import <Foundation/Foundation.h>
#include "check.h"

@interface Note : NSObject
@property(copy) NSString *text;
@end
@implementation Note
@end

static NSDictionary *notes;

__attribute__((constructor(101))) static void early(void) {
    @autoreleasepool {
        Note *note = [Note new];
        note.text = [NSString stringWithFormat:@"%@, written at %d", @"a literal too long to be tagged", 101];
        CHECK([note respondsToSelector:@selector(text)] && [note isKindOfClass:[NSObject class]]);
        notes = @{@"the first of the notes" : note};
    }
}

int main(void) { CHECK([[notes[@"the first of the notes"] text] isEqual:@"a literal too long to be tagged, written at 101"]); }
