#pragma once

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

/// Runs `body` on a thread with a stack of `kilobytes`, or the least that the system allows, and waits for it.
static void on_stack_of(long kilobytes, void *(*body)(void *)) {
    long least = sysconf(_SC_THREAD_STACK_MIN);
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    if (pthread_attr_setstacksize(&attributes, kilobytes * 1024 < least ? least : kilobytes * 1024) ||
        pthread_create(&thread, &attributes, body, NULL) || pthread_join(thread, NULL))
        abort();
    pthread_attr_destroy(&attributes);
}
