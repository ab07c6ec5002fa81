// flags: -fobjc-arc
#import "text.h"
#include <sys/stat.h>
#include <utime.h>

static NSFileManager *files;

static void folders(NSURL *root) {
    NSError *error;
    BOOL isFolder;
    NSURL *deep = [root URLByAppendingPathComponent:@"a/é b"], *note = [deep URLByAppendingPathComponent:@"note"];
    CHECK(![files createDirectoryAtURL:deep withIntermediateDirectories:NO attributes:nil error:&error]);
    CHECK(error.code == NSFileNoSuchFileError);
    CHECK(![files createDirectoryAtPath:@"" withIntermediateDirectories:YES attributes:nil error:NULL]);
    CHECK([files createDirectoryAtURL:deep withIntermediateDirectories:YES attributes:nil error:NULL]);
    CHECK([@"héllo" writeToURL:note atomically:YES encoding:NSUTF8StringEncoding error:NULL]);
    CHECK([files changeCurrentDirectoryPath:root.path] && [files fileExistsAtPath:@"a" isDirectory:&isFolder] && isFolder);
    CHECK(symlink("..", "a/loop") == 0 && [files copyItemAtPath:@"a" toPath:@"b" error:NULL]);
    CHECK(![files copyItemAtPath:@"a" toPath:@"a/inside" error:NULL] && ![files fileExistsAtPath:@"a/inside"]);
    CHECK(![files moveItemAtPath:@"a" toPath:@"b" error:&error] && error.code == NSFileWriteFileExistsError);
    CHECK([files moveItemAtPath:@"b" toPath:@"c" error:NULL]);
    CHECK_TEXT(@"loop,é b,é b/note", [[files subpathsOfDirectoryAtPath:@"c" error:NULL] componentsJoinedByString:@","]);

    NSDirectoryEnumerator *walk = [files enumeratorAtPath:@"."];
    CHECK_TEXT(@"a", walk.nextObject);
    [walk skipDescendants];
    CHECK_TEXT(@"c", walk.nextObject);

    NSDictionary *details = [files attributesOfItemAtPath:@"c/é b/note" error:NULL];
    CHECK(details.fileSize == 6 && [details.fileType isEqual:NSFileTypeRegular] && details.fileModificationDate);
    CHECK([files removeItemAtPath:@"c" error:NULL] && [[files contentsOfDirectoryAtPath:@"." error:NULL] isEqual:@[ @"a" ]]);
    CHECK(![files contentsOfDirectoryAtPath:@"c" error:&error] && error.code == NSFileReadNoSuchFileError);
    CHECK_TEXT(@"héllo", [NSString stringWithContentsOfURL:note encoding:NSUTF8StringEncoding error:NULL]);
}

static void a_slash_does_not_follow_a_link(void) {
    CHECK(symlink("a", "link") == 0 && [files copyItemAtPath:@"link/" toPath:@"twin" error:NULL]);
    CHECK([[files attributesOfItemAtPath:@"twin" error:NULL].fileType isEqual:NSFileTypeSymbolicLink]);
    CHECK([files moveItemAtPath:@"twin/" toPath:@"moved" error:NULL]);
    CHECK([files removeItemAtPath:@"link/" error:NULL] && [files removeItemAtPath:@"moved/." error:NULL]);
    CHECK(![files fileExistsAtPath:@"link"] && [files fileExistsAtPath:@"a/é b/note"]);
}

static void copies(void) {
    struct utimbuf old = {1000, 1000};
    CHECK(utime("a/é b/note", &old) == 0 && utime("a", &old) == 0 && [files copyItemAtPath:@"a" toPath:@"dated" error:NULL]);
    for (NSString *path in @[ @"dated", @"dated/é b/note" ])
        CHECK([files attributesOfItemAtPath:path error:NULL].fileModificationDate.timeIntervalSince1970 == 1000);
    CHECK(![files copyItemAtPath:@"a" toPath:@"dated" error:NULL] && [files fileExistsAtPath:@"dated/é b/note"]);
    CHECK(mkfifo("a/pipe", 0600) == 0 && ![files copyItemAtPath:@"a" toPath:@"half" error:NULL]);
    CHECK(![files fileExistsAtPath:@"half"]);
}

static void handles(void) {
    NSData *abc = [NSData dataWithBytes:"abc" length:3];
    CHECK([files createFileAtPath:@"log" contents:abc attributes:@{NSFilePosixPermissions : @0600}]);
    CHECK([[files attributesOfItemAtPath:@"log" error:NULL][NSFilePosixPermissions] intValue] == 0600);
    NSFileHandle *log = [NSFileHandle fileHandleForUpdatingAtPath:@"log"];
    CHECK([log seekToEndOfFile] == 3 && ![NSFileHandle fileHandleForWritingAtPath:@"none"]);
    [log writeData:abc];
    [log seekToFileOffset:1];
    CHECK([log readDataOfLength:2].length == 2 && [log.availableData isEqual:abc] && log.availableData.length == 0);
    [log closeFile];
    CHECK_RAISES(NSFileHandleOperationException, "descriptor", [log writeData:abc]);

    int ends[2];
    CHECK(pipe(ends) == 0 && dup2(ends[0], 0) == 0 && write(ends[1], "abc", 3) == 3);
    CHECK([NSFileHandle.fileHandleWithStandardInput.availableData isEqual:abc]);
}

int main(void) {
    @autoreleasepool {
        files = NSFileManager.defaultManager;
        NSURL *root = [files.temporaryDirectory URLByAppendingPathComponent:NSUUID.UUID.UUIDString];
        folders(root);
        a_slash_does_not_follow_a_link();
        copies();
        handles();
        CHECK([files removeItemAtURL:root error:NULL] && ![files fileExistsAtPath:root.path]);
    }
}
