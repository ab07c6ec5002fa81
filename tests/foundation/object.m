// flags: -fobjc-arc -Wno-arc-performSelector-leaks -Wno-undeclared-selector -Wno-incomplete-implementation
// NSObject answers questions about classes, protocols and selectors, for instances and for classes.
#import "raises.h"

typedef struct {
    long values[8];
} Large;

@protocol Named <NSObject>
@end

@interface Animal : NSObject <Named, NSCopying>
- (Large)missingLarge;
@end

@implementation Animal
- (id)copyWithZone:(NSZone *)zone { return [Animal new]; }
- (id)second:(id)first of:(id)second { return second; }
- (SEL)ownSelector { return _cmd; }
@end

@interface Dog : Animal
@end

@implementation Dog
static long answer(id self, SEL _cmd) { return 42; }
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    return selector == @selector(answer) ? class_addMethod(self, selector, (IMP)answer, "q@:")
                                         : [super resolveInstanceMethod:selector];
}
@end

@interface NSObject (Early)
@end

static BOOL sawFoundationInLoad;

@implementation NSObject (Early)
+ (void)load { sawFoundationInLoad = [NSString stringWithFormat:@"%@ works", self].length == 14; }
@end

static void classes(void) {
    Dog *dog = [Dog new];
    CHECK(dog.class == Dog.class && dog.superclass == Animal.class && dog.self == dog);
    CHECK(Dog.superclass == Animal.class && NSObject.superclass == Nil);
    CHECK([dog isKindOfClass:Animal.class] && ![dog isMemberOfClass:Animal.class] && [dog isMemberOfClass:Dog.class]);
    CHECK(![dog isKindOfClass:NSString.class] && ![dog isKindOfClass:Nil] && !dog.isProxy);
    CHECK([Dog isSubclassOfClass:Animal.class] && ![Animal isSubclassOfClass:Dog.class]);
    CHECK([Dog isKindOfClass:NSObject.class] && ![Dog isKindOfClass:Dog.class] && ![Dog isMemberOfClass:Dog.class]);
    CHECK([(id)Dog.class copy] == Dog.class);
    CHECK(class_getInstanceSize(NSObject.class) == sizeof(void *));
}

static void protocols(void) {
    CHECK([[Dog new] conformsToProtocol:@protocol(Named)] && [Dog conformsToProtocol:@protocol(NSCopying)]);
    CHECK([NSObject conformsToProtocol:@protocol(NSObject)] && ![NSObject conformsToProtocol:@protocol(NSCopying)]);
    CHECK([@"text" conformsToProtocol:@protocol(NSCopying)]);
    CHECK(protocol_getMethodDescription(@protocol(NSObject), @selector(hash), YES, YES).name != NULL);
}

static void selectors(void) {
    Dog *dog = [Dog new];
    CHECK([dog respondsToSelector:@selector(second:of:)] && ![dog respondsToSelector:@selector(fly)]);
    CHECK(![dog respondsToSelector:NULL] && [Dog respondsToSelector:@selector(new)]);
    CHECK([Dog instancesRespondToSelector:@selector(hash)] && ![Dog instancesRespondToSelector:@selector(new)]);
    CHECK([dog respondsToSelector:@selector(answer)] && ![[Animal new] respondsToSelector:@selector(answer)]);
    CHECK([dog performSelector:@selector(self)] == dog);
    CHECK([dog performSelector:@selector(second:of:) withObject:nil withObject:dog] == dog);
    CHECK(sel_isEqual([dog ownSelector], NSSelectorFromString(@"ownSelector")));
    CHECK_RAISES(NSInvalidArgumentException, "-[Dog fly]: unrecognized selector", [dog performSelector:@selector(fly)]);
    CHECK_RAISES(NSInvalidArgumentException, "+[Dog fly]", [Dog performSelector:@selector(fly)]);
    CHECK_RAISES(NSInvalidArgumentException, "-[Dog missingLarge]", [dog missingLarge]);
    CHECK_RAISES(NSInvalidArgumentException, "-[Dog mutableCopyWithZone:]", (void)[dog mutableCopy]);
}

static void names(void) {
    Dog *dog = [Dog new];
    CHECK([dog.description isEqual:([NSString stringWithFormat:@"<Dog: %p>", dog])]);
    CHECK([dog.debugDescription isEqual:dog.description] && [Dog.description isEqual:@"Dog"]);
    CHECK(NSClassFromString(NSStringFromClass(Dog.class)) == Dog.class && NSClassFromString(@"Cat") == Nil);
    CHECK([NSStringFromSelector(@selector(second:of:)) isEqual:@"second:of:"]);
    CHECK(NSProtocolFromString(NSStringFromProtocol(@protocol(Named))) == @protocol(Named));
}

static void equality(void) {
    Dog *dog = [Dog new];
    CHECK([dog isEqual:dog] && ![dog isEqual:[Dog new]] && ![dog isEqual:nil] && dog.hash == (NSUInteger)dog);
    CHECK([[dog copy] isMemberOfClass:Animal.class]);
}

static void blocks(void) {
    int captured = 7;
    id block = ^{ return captured; };
    CHECK([block isKindOfClass:NSObject.class] && [block copyWithZone:NULL] == block);
    CHECK(((int (^)(void))[block copy])() == 7);
}

static void ranges(void) {
    NSRange first = NSMakeRange(2, 4), second = NSMakeRange(5, 10);
    CHECK(NSEqualRanges(NSUnionRange(first, second), NSMakeRange(2, 13)));
    CHECK(NSEqualRanges(NSIntersectionRange(first, second), NSMakeRange(5, 1)));
    CHECK(NSIntersectionRange(first, NSMakeRange(9, 1)).length == 0);
    CHECK([NSStringFromRange(first) isEqual:@"{2, 4}"] && NSEqualRanges(NSRangeFromString(@"{5, 10}"), second));
}

int main(void) {
    @autoreleasepool {
        CHECK(sawFoundationInLoad);
        classes();
        protocols();
        selectors();
        names();
        equality();
        blocks();
        ranges();
    }
}
