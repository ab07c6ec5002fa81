// ARC refuses each of these lines. With -fno-objc-arc the program builds and runs.
#import <Foundation/Foundation.h>

int main(void) {
    NSAutoreleasePool *pool;
    NSObject *object = [NSObject new];
    [object retain];
    void *pointer = object;
}
