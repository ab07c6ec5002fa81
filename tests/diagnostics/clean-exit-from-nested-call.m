// flags: -fobjc-arc
// expect: clean
#import <Foundation/Foundation.h>

@interface Session : NSObject
@property(nonatomic) id peer;
@end
@implementation Session
@end

__attribute__((noinline)) static Session *connected(void) {
  Session *session = [Session new];
  session.peer = @[ session ];
  return session;
}

__attribute__((noinline, noreturn)) static void quit(void) {
  NSMutableString *farewell = [NSMutableString stringWithFormat:@"goodbye after %d", rand()];
  puts(farewell.UTF8String);
  exit(0);
}

int main(void) {
  @autoreleasepool {
    Session *plain = [Session new], *session = connected();
    __block Session *shared = [Session new];
    void (^forget)(void) = ^{
      shared = nil;
    };
    printf("%p %p %p\n", plain, session, forget);
    quit();
  }
}
