// flags: -fno-objc-arc
// expect: clean
#import <Foundation/Foundation.h>
#import <objc/runtime.h>
#include <sys/mman.h>

@interface Helper : NSObject
@property(nonatomic, retain) id owner;
@end
@implementation Helper
@end

// The old way to write a singleton, whose count says nothing.
@interface Settings : NSObject
@property(nonatomic, retain) NSArray *users;
@end
@implementation Settings
+ (instancetype)shared {
  static Settings *shared;
  static dispatch_once_t once;
  dispatch_once(&once, ^{
    shared = [[self alloc] init];
  });
  return shared;
}
- (instancetype)retain { return self; }
- (oneway void)release {}
- (instancetype)autorelease { return self; }
@end

struct entry {
  struct entry *next;
  id value;
};
struct entry *entries;
id *mapped;
NSValue *boxed;
static char key;

static void run(void) {
  Settings.shared.users = @[ Settings.shared ];
  objc_setAssociatedObject([Helper class], &key, [[[Helper alloc] init] autorelease], OBJC_ASSOCIATION_RETAIN);
  objc_setAssociatedObject(@"a string literal", &key, [[[Helper alloc] init] autorelease], OBJC_ASSOCIATION_RETAIN);
  for (int i = 0; i < 100; i++) {
    struct entry *entry = malloc(sizeof *entry);
    *entry = (struct entry){entries, [[Helper alloc] init]};
    entries = entry;
  }
  mapped = mmap(NULL, 1 << 20, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mapped[5000] = [[Helper alloc] init];
  boxed = [[NSValue valueWithPointer:[[Helper alloc] init]] retain];
  NSThread.currentThread.threadDictionary[@"helper"] = [[[Helper alloc] init] autorelease];
}

int main(void) {
  @autoreleasepool {
    run();
  }
  return 0;
}
