// flags: -fobjc-arc
// expect: cycle Loop _next
#import <Foundation/Foundation.h>
#include <sys/wait.h>
#include <unistd.h>

@interface Loop : NSObject
@property(nonatomic) Loop *next;
@end
@implementation Loop
@end

int main(void) {
  if (fork() == 0) {
    Loop *loop = [Loop new];
    loop.next = loop;
  } else {
    wait(NULL);
  }
  return 0;
}
