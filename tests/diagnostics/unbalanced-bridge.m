// flags: -fobjc-arc
// expect: leak Context schedule
// expect: leak NSMutableArray
#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@interface Context : NSObject
@end
@implementation Context
@end

static __weak Context *watcher;

static void callback(void *context) {
  // __bridge_transfer would have balanced the retain.
  Context *object = (__bridge Context *)context;
  @synchronized(object) {
    watcher = object;
  }
}

static void schedule(void) { callback((__bridge_retained void *)[Context new]); }

static void run(void) {
  schedule();
  void **slots = calloc(8, sizeof *slots);
  slots[5] = (__bridge_retained void *)[NSMutableArray arrayWithObject:[Context new]];
  free(slots);
}

int main(void) {
  @autoreleasepool {
    run();
  }
  return 0;
}
