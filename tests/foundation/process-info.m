// flags: -fobjc-arc
// env: GREETING=grüß
#import "raises.h"

int main(int count, char **arguments) {
    @autoreleasepool {
        NSProcessInfo *info = NSProcessInfo.processInfo;
        CHECK(info.arguments.count == count && strcmp(info.arguments[0].UTF8String, arguments[0]) == 0);
        CHECK([info.environment[@"GREETING"] isEqual:@"grüß"] && [info.processName isEqual:@"program"]);
        CHECK(info.processIdentifier == getpid() && ![info.globallyUniqueString isEqual:info.globallyUniqueString]);
        CHECK(info.processorCount >= info.activeProcessorCount && info.physicalMemory > 1 << 20 && info.systemUptime > 0);
    }
}
