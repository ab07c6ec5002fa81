// flags: -fno-objc-arc
// expect: misuse block called
#import <Foundation/Foundation.h>

static void run(void) {
  int number = rand();
  void (^volatile show)(void) = [^{ printf("%d\n", number); } copy];
  [show release];
  show();
}

int main(void) {
  @autoreleasepool {
    run();
  }
  return 0;
}
