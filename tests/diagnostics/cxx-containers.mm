// flags: -fobjc-arc
// expect: cycle Registry _byName Service _registry
// expect: cycle Button _action
// expect: cycle Pipeline _state Stage _pipeline
// expect: cycle Crowd _members
#import <Foundation/Foundation.h>
#include <functional>
#include <map>
#include <memory>
#include <pthread.h>
#include <string>
#include <vector>

@interface Service : NSObject
@property(nonatomic) id registry;
@end
@implementation Service
@end

@interface Registry : NSObject
@end
@implementation Registry {
  std::map<std::string, std::vector<Service *>> _byName;
}
- (void)add:(const char *)name {
  _byName[name].push_back([Service new]);
  _byName[name].back().registry = self;
}
@end

@interface Button : NSObject
@end
@implementation Button {
  std::function<void()> _action;
}
- (void)arm {
  _action = [self, title = std::string("a title too long for the inline buffer")] { [self description]; };
}
@end

@interface Stage : NSObject
@property(nonatomic) id pipeline;
@end
@implementation Stage
@end

struct State {
  Stage *stage;
};

@interface Pipeline : NSObject
@end
@implementation Pipeline {
  std::shared_ptr<State> _state;
}
- (void)build {
  _state = std::make_shared<State>(State{[Stage new]});
  _state->stage.pipeline = self;
}
@end

// Its vector is large enough to get pages of its own.
@interface Crowd : NSObject
@end
@implementation Crowd {
  std::vector<id> _members;
}
- (void)gather {
  _members.resize(100000);
  _members.back() = self;
}
@end

// Another thread's blocks come from another of malloc's heaps.
static void *build(void *) {
  @autoreleasepool {
    [[Pipeline new] build];
  }
  return nullptr;
}

static void run(void) {
  Registry *registry = [Registry new];
  for (const char *name : {"mail", "news", "time", "mail"}) [registry add:name];
  [[Button new] arm];
  [[Crowd new] gather];
  pthread_t thread;
  pthread_create(&thread, nullptr, build, nullptr);
  pthread_join(thread, nullptr);
}

int main(void) {
  @autoreleasepool {
    run();
  }
  return 0;
}
