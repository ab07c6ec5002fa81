// flags: -fno-objc-arc
// expect: misuse NSMutableArray count drained
#import <Foundation/Foundation.h>

static void run(void) {
  NSMutableArray *list;
  @autoreleasepool {
    list = [NSMutableArray array];
  }
  printf("%lu\n", list.count);
}

int main(void) {
  @autoreleasepool {
    run();
  }
  return 0;
}
