// flags: -fno-objc-arc
// stderr: imp_implementationWithBlock cannot get executable memory
// Blocks become methods where memory cannot be both written and executed. Where no new code can be mapped at all,
// that one function says so, and the rest of the runtime works.
#include "root.h"
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stddef.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>

/// Makes this process's own `call` fail when it asks for all of `access`.
static void refuse(int call, int access) {
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 4),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[2])),
        BPF_STMT(BPF_ALU | BPF_AND | BPF_K, access),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, access, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {sizeof steps / sizeof *steps, steps};
    CHECK(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0);
}

static long call_block_as_method(long number) {
    return ((long (*)(id, SEL))imp_implementationWithBlock(^(id self) { return number; }))(nil, NULL);
}

int main(void) {
    refuse(SYS_mprotect, PROT_EXEC);
    refuse(SYS_mmap, PROT_WRITE | PROT_EXEC);
    pid_t child = fork();
    if (child == 0) {
        refuse(SYS_mmap, PROT_EXEC);
        [[Root new] release];
        _exit(call_block_as_method(0));
    }
    int status;
    CHECK(waitpid(child, &status, 0) == child && WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
    for (long number = 0; number < 5000; number++)
        CHECK(call_block_as_method(number) == number);
}
