// What each kind of property does with its value.
#import "Thing.h"

@interface Box : NSObject
@property(nonatomic, strong) NSString *held;
@property(nonatomic, copy) NSString *copied;
@property(nonatomic, weak) NSString *watched;
@end
@implementation Box
@end

int main(void) {
    Box *box = [Box new];
    DO(NSMutableString *text = [@"four" mutableCopy]);
    DO(box.held = text; box.copied = text; box.watched = text);
    DO([text appendString:@"teen"]);
    SHOW(box.held.length);
    SHOW(box.copied.length);
    DO(text = nil);
    SHOW(box.watched == nil);
    DO(box.held = nil);
    SHOW(box.watched == nil);
}
