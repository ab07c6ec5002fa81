// flags: -fno-objc-arc
// objarc_inspect places any address, decodes objects, and neither crashes nor sends a message.
#import <Foundation/Foundation.h>
#include <errno.h>
#include <objarc/inspect.h>
#include <objc/runtime.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#import "check.h"

static char text[1 << 14];

static const char *inspected(uintptr_t address) {
    FILE *capture = tmpfile();
    int original = dup(STDERR_FILENO);
    dup2(fileno(capture), STDERR_FILENO);
    errno = EDOM;
    objarc_inspect(address);
    int after = errno;
    dup2(original, STDERR_FILENO);
    close(original);
    CHECK(after == EDOM);
    rewind(capture);
    text[fread(text, 1, sizeof text - 1, capture)] = 0;
    fclose(capture);
    return text;
}

#define SAYS(address, wanted) CHECK(strstr(inspected((uintptr_t)(address)), wanted) || (fputs(text, stderr), 0))

static int messages;

@interface Shy : NSObject
@end
@implementation Shy
+ (void)initialize { messages++; }
- (Class)class { messages++; return Nil; }
- (NSString *)description { messages++; return nil; }
- (void)dealloc {
    SAYS(self, "0: it is deallocating");
    [super dealloc];
}
@end

static long initialised = 1, zeroed[1 << 16];
static const long constant = 1;

static void *onThread(void *mainLocal) {
    long local;
    SAYS(&local, "stack, of this thread");
    SAYS(mainLocal, "stack, of thread");
    return NULL;
}

static void regions(void) {
    long local;
    SAYS(0, "is nil");
    SAYS(regions, "text, in ");
    SAYS(getpid, "text, in ");
    SAYS(&initialised, "  data, in ");
    CHECK(strstr(inspected((uintptr_t)&constant), "read-only data") || strstr(text, "text")); // Linkers differ.
    SAYS(zeroed, "bss");
    SAYS(&zeroed[65535], "bss");
    SAYS(&local, "stack, of this thread");
    SAYS((char *)&local + 1, "stack, of this thread");
    SAYS(8, "not mapped");
    SAYS(-8, "not mapped");
    for (size_t size = 8; size <= 8 << 20; size <<= 10) {
        void *memory = calloc(1, size);
        SAYS(memory, "heap");
        free(memory);
    }
    SAYS(mmap(NULL, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), "not readable");
    SAYS(mmap(NULL, 4096, PROT_READ, MAP_PRIVATE, fileno(tmpfile()), 0), "not readable");
    pthread_t thread;
    pthread_create(&thread, NULL, onThread, &local);
    pthread_join(thread, NULL);
    srand48(1);
    for (int i = 0; i < 200; i++) SAYS(((uintptr_t)mrand48() << 32 ^ mrand48()) >> i % 40, " is ");
}

static void objects(void) {
    Class class = objc_getClass("Shy");
    SAYS(class, "is the class Shy");
    SAYS(object_getClass(class), "is the metaclass Shy");
    SAYS(&class, "is not an object");
    CHECK(messages == 0);
    SAYS(@42, "tagged pointer");
    SAYS(@"a string that is not tagged", "it is not counted");
    void (^block)(void) = ^{ (void)class; };
    SAYS(block, "_NSConcreteStackBlock");
    block = [block copy];
    SAYS(block, "before the object");
    [block release];

    Shy *shy = [Shy new];
    messages = 0;
    SAYS(shy, "heap\n");
    SAYS(shy, "flags        packed\n");
    for (int i = 0; i < 9999; i++) [shy retain];
    SAYS(shy, "count        10000: ");
    for (int i = 0; i < 9999; i++) [shy release];
    SAYS(shy, "count        1\n");
    objc_setAssociatedObject(shy, (void *)8, (id)16, OBJC_ASSOCIATION_ASSIGN);
    SAYS(shy, "key 0x8 refers to 0x10, not an object");
    for (long key = 100; key < 139; key++) objc_setAssociatedObject(shy, (void *)key, @42, OBJC_ASSOCIATION_RETAIN);
    SAYS(shy, "and 8 more");
    CHECK(messages == 0);
    [shy release];
}

int main(void) {
    regions();
    objects();
}
