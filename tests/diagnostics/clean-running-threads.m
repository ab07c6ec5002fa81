// flags: -fobjc-arc
// expect: clean
#import <Foundation/Foundation.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <unistd.h>

@interface Worker : NSObject
@property(nonatomic) id partner;
@end
@implementation Worker
@end

static sem_t ready;
static __thread void *perThread;
static pthread_key_t key;

static void keepInThreadStorage(void) {
  perThread = (__bridge_retained void *)[Worker new];
  pthread_setspecific(key, (__bridge_retained void *)[Worker new]);
}

static void *sleeper(void *unused) {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, NULL);
  @autoreleasepool {
    keepInThreadStorage();
    Worker *worker = [Worker new];
    worker.partner = worker;
    __autoreleasing Worker *pooled = [Worker new];
    sem_post(&ready);
    sleep(1000);
    // The check must not cut the sleep short.
    _exit(worker.partner == pooled ? 3 : 4);
  }
}

static void *forgetful(void *unused) {
  Worker *worker = [Worker new];
  printf("%p\n", worker);
  sem_post(&ready);
  for (;;) pause();
}

static void *busy(void *unused) {
  sem_post(&ready);
  for (;;) @autoreleasepool {
    Worker *worker = [Worker new];
    worker.partner = [Worker new];
    __weak Worker *weak = worker;
    worker.partner = ^{ return weak; };
  }
}

int main(void) {
  sem_init(&ready, 0, 0);
  pthread_key_create(&key, NULL);
  keepInThreadStorage();
  void *(*bodies[])(void *) = {sleeper, forgetful, busy};
  for (int i = 0; i < 3; i++) {
    pthread_t thread;
    pthread_create(&thread, NULL, bodies[i], NULL);
    sem_wait(&ready);
  }
  return perThread == NULL;
}
