// flags: -fobjc-arc
// expect: clean
#import <Foundation/Foundation.h>
#include <sys/wait.h>
#include <unistd.h>

static int succeeds(void (*leave)(int)) {
  int status;
  if (fork() == 0) {
    @autoreleasepool {
      [[NSMutableArray array] addObject:[NSObject new]];
    }
    leave(0);
  }
  return wait(&status) > 0 && status == 0;
}

int main(void) {
  __attribute__((objc_precise_lifetime)) id held = [NSObject new];
  return !(succeeds(exit) && succeeds(_exit) && system("true") == 0);
}
