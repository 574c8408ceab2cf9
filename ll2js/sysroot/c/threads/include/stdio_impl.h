/* A program with threads locks its streams. */
#ifndef LL2JS_THREADS_STDIO_IMPL_H
#define LL2JS_THREADS_STDIO_IMPL_H
#include_next "stdio_impl.h"

#undef FLOCK
#undef FUNLOCK
#define FLOCK(f) int must_unlock = __lockfile(f)
#define FUNLOCK(f) (must_unlock ? __unlockfile(f) : (void)0)

#endif
