// flags: -fno-objc-arc -Wno-nonnull
// Foundation's methods give each result the count that its family promises, and leak nothing when they raise.
#import "raises.h"
#import <objc/objc-arc.h>

static const char *const LONG_TEXT = "much too long to be a tagged pointer";
static volatile int deallocs;

@interface Rope : NSString
@end

@implementation Rope
- (void)dealloc {
    deallocs++;
    [super dealloc];
}
@end

static void results(void) {
    NSString *string;
    @autoreleasepool {
        string = [[NSString stringWithUTF8String:LONG_TEXT] retain];
        CHECK(string.retainCount == 2);
    }
    CHECK(string.retainCount == 1);
    CHECK(string.description == string && string.retainCount == 1);
    CHECK([string copy] == string && string.retainCount == 2);
    CHECK([[NSString alloc] initWithString:string] == string && string.retainCount == 3);

    NSException *exception = [[NSException alloc] initWithName:string reason:nil userInfo:nil];
    CHECK(exception.retainCount == 1 && string.retainCount == 4);
    CHECK([exception copy] == exception && exception.retainCount == 2);
    [exception release];
    [exception release];
    CHECK(string.retainCount == 3);
}

static void receivers(void) {
    Rope *rope = [[Rope alloc] init];
    CHECK(rope.retainCount == 1 && deallocs == 0);
    [rope release];
    CHECK_RAISES(NSInvalidArgumentException, "-[NSString initWithString:]: nil", [[Rope alloc] initWithString:nil]);
    CHECK_RAISES(NSInvalidArgumentException, "abstract", [Rope stringWithFormat:@"%d", 1]);
    CHECK(deallocs == 3);

    id weak = nil;
    id placeholder = [NSString alloc];
    objc_storeWeak(&weak, placeholder);
    CHECK([[placeholder init] isEqual:@""] && objc_loadWeakRetained(&weak) == nil);
    [[NSException alloc] release];
}

static void poolHandlesDieWithTheirPools(void) {
    id weak = nil;
    @autoreleasepool {
        objc_setAssociatedObject([NSAutoreleasePool new], &weak, [[Rope new] autorelease], OBJC_ASSOCIATION_RETAIN);
        deallocs = 0;
    }
    CHECK(deallocs == 1);
}

static void note(void *context, const char *label, id child) { strcat(context, label); }

@interface NSObject (References)
- (void)_objarcVisitReferences:(void (*)(void *, const char *, id))visit context:(void *)context;
@end

static void stateListsItsReferences(void) {
    char labels[32] = "";
    [[NSException exceptionWithName:@"a" reason:@"b" userInfo:nil] _objarcVisitReferences:note context:labels];
    CHECK(strcmp(labels, "namereason") == 0);
}

int main(void) {
    @autoreleasepool {
        results();
        receivers();
        poolHandlesDieWithTheirPools();
        stateListsItsReferences();
    }
}
