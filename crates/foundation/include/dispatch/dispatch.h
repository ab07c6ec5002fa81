// libdispatch's own header if that is installed, and otherwise dispatch_once alone.
#pragma once

#if __has_include_next(<dispatch/dispatch.h>)
#include_next <dispatch/dispatch.h>
#else

#include <stdint.h>

#define NSEC_PER_SEC 1000000000ull
#define NSEC_PER_MSEC 1000000ull
#define NSEC_PER_USEC 1000ull
#define USEC_PER_SEC 1000000ull

#ifdef __cplusplus
extern "C" {
#endif

/// It must start as zero, in a static or global variable.
typedef intptr_t dispatch_once_t;
typedef void (*dispatch_function_t)(void *context);

void dispatch_once_f(dispatch_once_t *predicate, void *context, dispatch_function_t function);

#ifdef __BLOCKS__
typedef void (^dispatch_block_t)(void);

void dispatch_once(dispatch_once_t *predicate, __attribute__((noescape)) dispatch_block_t block);

// A call that has nothing to do costs one load.
static __inline__ __attribute__((always_inline)) void objarc_dispatch_once(
    dispatch_once_t *predicate, __attribute__((noescape)) dispatch_block_t block) {
    if (__builtin_expect(__atomic_load_n(predicate, __ATOMIC_ACQUIRE) != ~0l, 0)) dispatch_once(predicate, block);
}
#define dispatch_once objarc_dispatch_once
#endif

#ifdef __cplusplus
}
#endif

#endif
