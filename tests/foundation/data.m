// flags: -fobjc-arc
// Data, mutable data and base64.
#import "text.h"

static NSData *bytes(const char *text) { return [NSData dataWithBytes:text length:strlen(text)]; }

@interface Letters : NSData
@end

@implementation Letters
- (NSUInteger)length { return 3; }
- (const void *)bytes { return "abc"; }
@end

int main(void) {
    @autoreleasepool {
        NSData *data = bytes("abcabc");
        CHECK([[data subdataWithRange:NSMakeRange(3, 3)] isEqual:[Letters new]] && [Letters new].hash == bytes("abc").hash);
        CHECK_RANGE(4, 2, [data rangeOfData:bytes("bc") options:NSDataSearchBackwards range:NSMakeRange(0, 6)]);
        CHECK_RANGE(NSNotFound, 0, [data rangeOfData:bytes("bc") options:NSDataSearchAnchored range:NSMakeRange(0, 6)]);
        CHECK_RAISES(NSRangeException, "{4, 3}", [data subdataWithRange:NSMakeRange(4, 3)]);
        CHECK_TEXT(@"{length = 6, bytes = 0x616263616263}", data);
        CHECK_TEXT(@"{length = 25, bytes = 0x00000000 00000000 00000000 00000000 ... 00000000 00000000 }",
                   [NSMutableData dataWithLength:25]);

        NSMutableData *buffer = [NSMutableData dataWithData:bytes("ab")];
        for (int i = 0; i < 12; i++) [buffer appendData:buffer];
        CHECK(buffer.length == 8192 && memcmp(buffer.bytes + 8188, "abab", 4) == 0);
        buffer.length = 4;
        NSData *snapshot = [buffer copy];
        [buffer replaceBytesInRange:NSMakeRange(1, 2) withBytes:"xyz" length:3];
        [buffer replaceBytesInRange:NSMakeRange(0, 1) withBytes:NULL length:0];
        [buffer replaceBytesInRange:NSMakeRange(3, 2) withBytes:"12"];
        CHECK([buffer isEqual:bytes("xyz12")] && [snapshot isEqual:bytes("abab")]);
        [buffer resetBytesInRange:NSMakeRange(1, 1)];
        [buffer increaseLengthBy:1];
        CHECK(memcmp(buffer.mutableBytes, "x\0z12\0", 6) == 0);
        CHECK_RAISES(NSRangeException, "{7, 1}", [buffer resetBytesInRange:NSMakeRange(7, 1)]);
        CHECK_RAISES(NSMallocException, "memory", buffer.length = -1);
        CHECK(buffer.length == 6 && [[NSMutableData data] isKindOfClass:[NSMutableData class]]);

        CHECK_TEXT(@"YWJjZA==", [bytes("abcd") base64EncodedStringWithOptions:0]);
        CHECK([[[NSData alloc] initWithBase64EncodedString:@"YWJjZA==" options:0] isEqual:bytes("abcd")]);
        NSData *zeros = [NSMutableData dataWithLength:60];
        NSString *lines = [zeros base64EncodedStringWithOptions:NSDataBase64Encoding64CharacterLineLength];
        CHECK_RANGE(64, 2, [lines rangeOfString:@"\r\n"]);
        CHECK([[NSData alloc] initWithBase64EncodedString:lines options:0] == nil);
        CHECK([[[NSData alloc] initWithBase64EncodedString:lines options:NSDataBase64DecodingIgnoreUnknownCharacters]
            isEqual:zeros]);
    }

    __block NSUInteger freed = 0;
    @autoreleasepool {
        char lent[5] = "";
        CHECK([[NSData alloc] initWithBytesNoCopy:lent length:5 deallocator:^(void *start, NSUInteger length) {
            freed += length;
        }].bytes == lent);
    }
    CHECK(freed == 5);
}
