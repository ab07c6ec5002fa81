// flags: -fobjc-arc
// expect: clean
#import <Foundation/Foundation.h>
#include <deque>
#include <list>
#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

@interface Item : NSObject
@property(nonatomic) Item *twin;
@end
@implementation Item
@end

@interface Shelf : NSObject {
@public
  std::vector<__weak id> watchers;
  std::vector<void *> unowned;
  std::list<Item *> items;
}
@end
@implementation Shelf
@end

static Item *pair(void) {
  Item *item = [Item new];
  item.twin = [Item new];
  item.twin.twin = item;
  return item;
}

struct Base {
  virtual ~Base() {}
  long padding[3];
};
struct Other {
  virtual ~Other() {}
};
struct Derived : Base, Other {
  Item *item = pair();
};

auto *byNumber = new std::unordered_map<int, Item *>;
auto *queue = new std::deque<Item *>;
Other *inside;
// Their destructors run at exit, and let go of cycles.
std::vector<Item *> recent;
std::map<int, void *> retained;

static void run(void) {
  for (int i = 0; i < 200; i++) {
    (*byNumber)[i] = pair();
    queue->push_back(pair());
  }
  inside = new Derived;
  recent.push_back(pair());
  retained[1] = (__bridge_retained void *)[Item new];
  Shelf *shelf = [Shelf new];
  shelf->watchers.push_back(shelf);
  shelf->unowned.push_back((__bridge void *)shelf);
  shelf->items.push_back([Item new]);
}

int main(void) {
  @autoreleasepool {
    run();
  }
  return 0;
}
