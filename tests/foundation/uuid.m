// flags: -fobjc-arc
#import "raises.h"

int main(void) {
    @autoreleasepool {
        NSUUID *made = [NSUUID UUID];
        CHECK(made.UUIDString.length == 36 && [made.UUIDString characterAtIndex:14] == '4' && ![made isEqual:[NSUUID new]]);
        NSUUID *known = [[NSUUID alloc] initWithUUIDString:@"e621e1f8-c36c-495a-93fc-0c247a3e6e5f"];
        CHECK([known.UUIDString isEqual:@"E621E1F8-C36C-495A-93FC-0C247A3E6E5F"]);
        uuid_t bytes;
        [known getUUIDBytes:bytes];
        CHECK(bytes[0] == 0xe6 && [@{known : @1}[[[NSUUID alloc] initWithUUIDBytes:bytes]] isEqual:@1]);
        CHECK(![[NSUUID alloc] initWithUUIDString:@"e621e1f8c36c495a93fc0c247a3e6e5f"]);
    }
}
