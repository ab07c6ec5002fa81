// flags: -fobjc-arc
#import "text.h"

int main(void) {
    @autoreleasepool {
        NSURL *web = [NSURL URLWithString:@"https://me:pw@example.com:8080/a%20b/c.tar.gz?q=1/2#top"];
        NSArray *parts = @[ web.scheme, web.user, web.password, web.host, web.port, web.path, web.query, web.fragment ];
        CHECK_TEXT(@"https|me|pw|example.com|8080|/a b/c.tar.gz|q=1/2|top", [parts componentsJoinedByString:@"|"]);
        CHECK([web.pathExtension isEqual:@"gz"] && web.pathComponents.count == 3 && !web.fileURL);
        CHECK_TEXT(@"https://me:pw@example.com:8080/a%20b/?q=1/2#top", web.URLByDeletingLastPathComponent);
        CHECK_TEXT(@"http://[::1]/x%3F", [[NSURL URLWithString:@"http://[::1]"] URLByAppendingPathComponent:@"x?"]);
        CHECK_TEXT(@"::1", [NSURL URLWithString:@"http://[::1]"].host);
        CHECK(![NSURL URLWithString:@"a b"] && ![NSURL URLWithString:@"100%"] && ![NSURL URLWithString:@"a/b:c"].scheme);

        NSURL *file = [NSURL fileURLWithPath:@"/no such/é#1.txt"];
        CHECK_TEXT(@"file:///no%20such/%C3%A9%231.txt", file);
        CHECK_TEXT(@"é#1.md", [file.URLByDeletingPathExtension URLByAppendingPathExtension:@"md"].lastPathComponent);
        CHECK_TEXT(@"/no such", [file URLByAppendingPathComponent:@".."].URLByStandardizingPath.path);
        CHECK(!file.host && [file isEqual:[NSURL URLWithString:file.absoluteString]]);
        NSURL *here = [NSURL fileURLWithPath:@"."];
        CHECK(here.hasDirectoryPath && [here.path isEqual:NSFileManager.defaultManager.currentDirectoryPath]);

        NSError *error;
        CHECK(![NSData dataWithContentsOfURL:web options:0 error:&error] && error.code == NSFileReadUnsupportedSchemeError);
    }
}
