/* The state that musl sets up when a process starts, as static data. */
#include "pthread_impl.h"

static size_t no_auxiliary_vector[2];

struct __libc __libc = {.auxv = no_auxiliary_vector};
size_t __hwcap;

void *__dso_handle;

#ifdef LL2JS_THREADS
char __libc_single_threaded;
#else
char __libc_single_threaded = 1;

struct __pthread __ll2js_thread = {
    .self = &__ll2js_thread,
    .prev = &__ll2js_thread,
    .next = &__ll2js_thread,
    .tid = 1,
    .locale = &__libc.global_locale,
};
#endif
