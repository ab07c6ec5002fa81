// libdispatch's own header if that is installed, and otherwise the built-in queues, groups and semaphores.
#pragma once

#if __has_include_next(<dispatch/dispatch.h>)
#include_next <dispatch/dispatch.h>
#else

#include <CoreFoundation/CFBase.h>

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

// As on a Mac, each of these is an object, which ARC manages.
#ifdef __OBJC__
@class NSObject;
@protocol OS_dispatch_queue @end
@protocol OS_dispatch_group @end
@protocol OS_dispatch_semaphore @end
typedef NSObject<OS_dispatch_queue> *dispatch_queue_t;
typedef NSObject<OS_dispatch_group> *dispatch_group_t;
typedef NSObject<OS_dispatch_semaphore> *dispatch_semaphore_t;
#define OS_OBJECT_USE_OBJC 1
#define DISPATCH_RETURNS_RETAINED __attribute__((ns_returns_retained))
#else
typedef struct dispatch_queue_s *dispatch_queue_t;
typedef struct dispatch_group_s *dispatch_group_t;
typedef struct dispatch_semaphore_s *dispatch_semaphore_t;
#define DISPATCH_RETURNS_RETAINED
#endif
#if !__has_feature(objc_arc)
#define dispatch_retain(object) ((void)CFRetain(object))
#define dispatch_release(object) CFRelease(object)
#endif

typedef uint64_t dispatch_time_t;
#define DISPATCH_TIME_NOW 0ull
#define DISPATCH_TIME_FOREVER (~0ull)

typedef uintptr_t dispatch_queue_attr_t;
#define DISPATCH_QUEUE_SERIAL 0
#define DISPATCH_QUEUE_CONCURRENT 1
#define DISPATCH_APPLY_AUTO ((dispatch_queue_t)0)

// All of these name the one global queue.
#define DISPATCH_QUEUE_PRIORITY_HIGH 2
#define DISPATCH_QUEUE_PRIORITY_DEFAULT 0
#define DISPATCH_QUEUE_PRIORITY_LOW (-2)
#define DISPATCH_QUEUE_PRIORITY_BACKGROUND INT16_MIN
enum {
    QOS_CLASS_BACKGROUND = 9,
    QOS_CLASS_UTILITY = 17,
    QOS_CLASS_DEFAULT = 21,
    QOS_CLASS_USER_INITIATED = 25,
    QOS_CLASS_USER_INTERACTIVE = 33,
};

// The symbols differ from libdispatch's, so that a library which uses that one still reaches it.
#define dispatch_queue_create objarc_dispatch_queue_create
#define dispatch_get_global_queue objarc_dispatch_get_global_queue
#define dispatch_get_main_queue objarc_dispatch_get_main_queue
#define dispatch_queue_get_label objarc_dispatch_queue_get_label
#define dispatch_main objarc_dispatch_main
#define dispatch_async objarc_dispatch_async
#define dispatch_sync objarc_dispatch_sync
#define dispatch_barrier_async objarc_dispatch_barrier_async
#define dispatch_barrier_sync objarc_dispatch_barrier_sync
#define dispatch_apply objarc_dispatch_apply
#define dispatch_time objarc_dispatch_time
#define dispatch_after objarc_dispatch_after
#define dispatch_group_create objarc_dispatch_group_create
#define dispatch_group_enter objarc_dispatch_group_enter
#define dispatch_group_leave objarc_dispatch_group_leave
#define dispatch_group_async objarc_dispatch_group_async
#define dispatch_group_notify objarc_dispatch_group_notify
#define dispatch_group_wait objarc_dispatch_group_wait
#define dispatch_semaphore_create objarc_dispatch_semaphore_create
#define dispatch_semaphore_wait objarc_dispatch_semaphore_wait
#define dispatch_semaphore_signal objarc_dispatch_semaphore_signal

DISPATCH_RETURNS_RETAINED dispatch_queue_t dispatch_queue_create(const char *label, dispatch_queue_attr_t kind);
dispatch_queue_t dispatch_get_global_queue(intptr_t priority, uintptr_t flags);
/// Its blocks run in the main run loop's default mode, or in dispatch_main.
dispatch_queue_t dispatch_get_main_queue(void);
const char *dispatch_queue_get_label(dispatch_queue_t queue);
__attribute__((noreturn)) void dispatch_main(void);

void dispatch_async(dispatch_queue_t queue, dispatch_block_t block);
void dispatch_sync(dispatch_queue_t queue, dispatch_block_t block);
void dispatch_barrier_async(dispatch_queue_t queue, dispatch_block_t block);
void dispatch_barrier_sync(dispatch_queue_t queue, dispatch_block_t block);
void dispatch_apply(size_t count, dispatch_queue_t queue, void (^block)(size_t index));

dispatch_time_t dispatch_time(dispatch_time_t start, int64_t nanoseconds);
void dispatch_after(dispatch_time_t time, dispatch_queue_t queue, dispatch_block_t block);

DISPATCH_RETURNS_RETAINED dispatch_group_t dispatch_group_create(void);
void dispatch_group_enter(dispatch_group_t group);
void dispatch_group_leave(dispatch_group_t group);
void dispatch_group_async(dispatch_group_t group, dispatch_queue_t queue, dispatch_block_t block);
void dispatch_group_notify(dispatch_group_t group, dispatch_queue_t queue, dispatch_block_t block);
/// A wait gives 0, unless its time runs out.
intptr_t dispatch_group_wait(dispatch_group_t group, dispatch_time_t limit);

DISPATCH_RETURNS_RETAINED dispatch_semaphore_t dispatch_semaphore_create(intptr_t value);
intptr_t dispatch_semaphore_wait(dispatch_semaphore_t semaphore, dispatch_time_t limit);
intptr_t dispatch_semaphore_signal(dispatch_semaphore_t semaphore);
#endif

#ifdef __cplusplus
}
#endif

#endif
