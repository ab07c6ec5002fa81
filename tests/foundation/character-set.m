// flags: -fobjc-arc
// The standard character sets, set algebra, and a subclass.
#import "text.h"

@interface Vowels : NSCharacterSet
@end

@implementation Vowels
- (BOOL)characterIsMember:(unichar)unit { return unit && unit < 128 && strchr("aeiou", unit); }
@end

int main(void) {
    @autoreleasepool {
        NSCharacterSet *letters = NSCharacterSet.letterCharacterSet, *digits = NSCharacterSet.decimalDigitCharacterSet;
        CHECK([letters characterIsMember:u'引'] && [letters longCharacterIsMember:U'𝐀'] && ![letters characterIsMember:'1']);
        CHECK([digits characterIsMember:u'٣'] && [digits.invertedSet characterIsMember:u'½']);
        CHECK([NSCharacterSet.punctuationCharacterSet characterIsMember:'_']);
        CHECK(![NSCharacterSet.whitespaceCharacterSet characterIsMember:'\n']);
        CHECK([letters isSupersetOfSet:[Vowels new]] && ![digits isSupersetOfSet:letters]);
        CHECK_TEXT(@"r", [@"area" stringByTrimmingCharactersInSet:[Vowels new]]);

        NSMutableCharacterSet *set = [NSMutableCharacterSet decimalDigitCharacterSet];
        [set addCharactersInString:@"x😀"];
        [set removeCharactersInRange:NSMakeRange('0', 5)];
        CHECK([digits characterIsMember:'0'] && ![set characterIsMember:'4'] && [set longCharacterIsMember:U'😀']);
        NSCharacterSet *before = [set copy];
        [set formUnionWithCharacterSet:set];
        CHECK([set isEqual:before] && set.hash == before.hash);
        [set formIntersectionWithCharacterSet:letters];
        CHECK([set isEqual:[NSCharacterSet characterSetWithCharactersInString:@"x"]] && ![set isEqual:before]);
        [set invert];
        CHECK(![set characterIsMember:'x'] && [set hasMemberInPlane:16]);
        CHECK_RAISES(NSRangeException, "range", [set addCharactersInRange:NSMakeRange(0x10FFFF, 2)]);
    }
}
