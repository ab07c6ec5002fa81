// flags: -fobjc-arc
// Encodings, byte order marks, and files with their errors.
#import "text.h"
#include <sys/stat.h>

#define BYTES(text) [NSData dataWithBytes:text length:sizeof text - 1]
#define DECODED(text, name) [[NSString alloc] initWithData:BYTES(text) encoding:NS##name##StringEncoding]
#define SPELLS(string, name, text)                                                   \
    CHECK([[string dataUsingEncoding:NS##name##StringEncoding] isEqual:BYTES(text)]); \
    CHECK_TEXT(string, DECODED(text, name))

static void encodings(void) {
    SPELLS(@"é😀", UTF8, "\xC3\xA9\xF0\x9F\x98\x80");
    SPELLS(@"é", ISOLatin1, "\xE9");
    SPELLS(@"€", WindowsCP1252, "\x80");
    SPELLS(@"é", MacOSRoman, "\x8E");
    SPELLS(@"あ", ShiftJIS, "\x82\xA0");
    SPELLS(@"é", UTF16, "\xFF\xFE\xE9\0");
    SPELLS(@"😀", UTF16BigEndian, "\xD8\x3D\xDE\0");
    SPELLS(@"😀", UTF32LittleEndian, "\0\xF6\x01\0");
    CHECK_TEXT(@"a", DECODED("\xEF\xBB\xBF" "a", UTF8));
    CHECK_TEXT(@"a", DECODED("\xFE\xFF\0a", UTF16));
    CHECK(DECODED("a\0b", UTF8).length == 3);
    CHECK(!DECODED("\xC3", UTF8) && !DECODED("\xED\xA0\x80", UTF8) && !DECODED("\xE9", ASCII) && !DECODED("abc", UTF16));
    CHECK([NSMutableString stringWithUTF8String:"\xFF"] == nil);

    CHECK([@"é" dataUsingEncoding:NSASCIIStringEncoding] == nil && ![@"é" cStringUsingEncoding:NSASCIIStringEncoding]);
    CHECK([[@"é引" dataUsingEncoding:NSASCIIStringEncoding allowLossyConversion:YES] isEqual:BYTES("e?")]);
    CHECK([@"é😀" lengthOfBytesUsingEncoding:NSUTF8StringEncoding] == 6);
    char buffer[4];
    CHECK(![@"éé" getCString:buffer maxLength:4 encoding:NSUTF8StringEncoding]);
    CHECK([@"éa" getCString:buffer maxLength:4 encoding:NSUTF8StringEncoding] && strcmp(buffer, "éa") == 0);
    NSUInteger used;
    NSRange rest;
    CHECK([@"aéé" getBytes:buffer maxLength:4 usedLength:&used encoding:NSUTF8StringEncoding options:0
                     range:NSMakeRange(0, 3) remainingRange:&rest]);
    CHECK(used == 3 && NSEqualRanges(rest, NSMakeRange(2, 1)));
}

static void files(void) {
    NSString *path = @"my résumé.txt", *text = @"é\r\n";
    NSError *error;
    NSStringEncoding used;
    for (NSNumber *encoding in @[ @(NSUTF16StringEncoding), @(NSUTF32StringEncoding), @(NSUTF8StringEncoding) ]) {
        CHECK([text writeToFile:path atomically:YES encoding:encoding.unsignedLongValue error:&error]);
        CHECK_TEXT(text, [NSString stringWithContentsOfFile:path usedEncoding:&used error:&error]);
        CHECK(used == encoding.unsignedLongValue && error == nil);
    }
    CHECK(![text writeToFile:path atomically:NO encoding:NSASCIIStringEncoding error:&error]);
    CHECK(error.code == NSFileWriteInapplicableStringEncodingError);
    CHECK(![BYTES("x") writeToFile:path options:NSDataWritingWithoutOverwriting error:&error]);
    CHECK(error.code == NSFileWriteFileExistsError && [[NSData dataWithContentsOfFile:path] isEqual:BYTES("é\r\n")]);

    struct stat status;
    chmod(path.fileSystemRepresentation, 0600);
    CHECK([BYTES("\xFF") writeToFile:path atomically:YES]);
    CHECK(stat(path.fileSystemRepresentation, &status) == 0 && (status.st_mode & 0777) == 0600);
    CHECK(![NSString stringWithContentsOfFile:path encoding:NSUTF8StringEncoding error:&error]);
    CHECK(error.code == NSFileReadInapplicableStringEncodingError);

    CHECK(![NSString stringWithContentsOfFile:@"no/such" encoding:NSUTF8StringEncoding error:&error]);
    CHECK([error.domain isEqual:NSCocoaErrorDomain] && error.code == NSFileReadNoSuchFileError);
    CHECK(error.underlyingErrors[0].code == ENOENT && [error.userInfo[NSFilePathErrorKey] isEqual:@"no/such"]);
    CHECK_TEXT(@"The file “such” couldn’t be opened because there is no such file.", error.localizedDescription);
    CHECK(![BYTES("") writeToFile:@"no/such" options:NSDataWritingAtomic error:&error] && error.code == NSFileNoSuchFileError);
}

int main(void) {
    @autoreleasepool {
        encodings();
        files();
    }
}
