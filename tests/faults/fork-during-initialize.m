// flags: -fobjc-arc
// stderr: cannot use Slow in this child process: another thread was in its +initialize during the fork
// A child that needs a class whose +initialize was cut off says so instead of hanging. The parent goes on.
#include "root.h"
#include <semaphore.h>
#include <signal.h>
#include <sys/wait.h>

static sem_t entered, forked;

@interface Slow : Root
@end
@implementation Slow
+ (void)initialize {
    sem_post(&entered);
    sem_wait(&forked);
}
@end

int main(void) {
    sem_init(&entered, 0, 0), sem_init(&forked, 0, 0);
    run_threads(2, ^(int index) {
        if (index == 1) {
            sem_wait(&entered);
            pid_t child = fork();
            if (child == 0)
                _exit([Root new] && [Slow new]);
            int status;
            CHECK(waitpid(child, &status, 0) == child && WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
            sem_post(&forked);
        }
        CHECK([Slow new] != nil);
    });
}
