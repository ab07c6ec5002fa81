// flags: -fobjc-arc
// expect: clean
#import <Foundation/Foundation.h>
#include <pthread.h>

static id kept;

static void *work(void *unused) {
  kept = [NSObject new];
  return NULL;
}

int main(void) {
  pthread_t thread;
  pthread_create(&thread, NULL, work, NULL);
  pthread_exit(NULL);
}
