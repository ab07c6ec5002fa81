// flags: -fno-objc-arc
// expect: leak Parcel deliver
// expect: misuse Label pool
#import <Foundation/Foundation.h>
#include <pthread.h>

@interface Parcel : NSObject
@end
@implementation Parcel
@end

@interface Label : NSObject
@end
@implementation Label
@end

static void *deliver(void *unused) {
  Parcel *volatile parcel = [[Parcel alloc] init];
  [[[Label alloc] init] autorelease];
  return parcel ? NULL : unused;
}

int main(void) {
  pthread_t thread;
  pthread_create(&thread, NULL, deliver, NULL);
  return pthread_join(thread, NULL);
}
