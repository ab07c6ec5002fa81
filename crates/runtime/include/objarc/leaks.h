// Lets a unit test assert that a piece of code leaks nothing. It works with or without `objarc leaks`.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Calls `body(context)` inside an autorelease pool, and returns how many of the objects and blocks made meanwhile are
/// still alive. They are listed by class on standard error. Those that a global variable leads to, as it does to a
/// singleton, are not counted. Those that were stored in an older object are.
size_t objarc_count_leaks_f(void *context, void (*body)(void *context));

#ifdef __BLOCKS__
/// The same for a block: `assert(objarc_count_leaks(^{ [[Player new] play]; }) == 0);`
size_t objarc_count_leaks(__attribute__((noescape)) void (^body)(void));
#endif

#ifdef __cplusplus
}
#endif
