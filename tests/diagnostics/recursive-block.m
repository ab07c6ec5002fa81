// flags: -fobjc-arc -Wno-arc-retain-cycles
// expect: cycle countDown
#import <Foundation/Foundation.h>

static void run(void) {
  __block void (^countDown)(int);
  countDown = ^(int left) {
    if (left > 0) countDown(left - 1);
  };
  countDown(3);
}

int main(void) {
  @autoreleasepool {
    run();
  }
  return 0;
}
