// flags: -fobjc-arc
// expect: clean
// At exit a thread is part of the way through freeing some collections, and has yet to release the rest of their contents.
#import <Foundation/Foundation.h>
#include <pthread.h>
#include <semaphore.h>
#include <unistd.h>

static sem_t stuck;

@interface Slow : NSObject
@end
@implementation Slow
- (void)dealloc {
    sem_post(&stuck);
    for (;;) pause();
}
@end

static id collection(long kind) {
    NSMutableArray *items = [NSMutableArray new];
    NSMutableDictionary *table = [NSMutableDictionary new];
    for (int i = 0; i < 100; i++) table[@(i)] = items[i] = i == 50 ? [Slow new] : [NSObject new];
    return @[ items, [items copy], [NSMutableSet setWithArray:items], table ][kind];
}

static void *free_one(void *kind) {
    @autoreleasepool {
        (void)collection((long)kind);
    }
    return NULL;
}

int main(void) {
    sem_init(&stuck, 0, 0);
    for (long kind = 0; kind < 4; kind++) {
        pthread_t thread;
        pthread_create(&thread, NULL, free_one, (void *)kind);
        sem_wait(&stuck);
    }
}
