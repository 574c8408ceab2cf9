/* Shared by the code that implements Linux system calls through the host interface. */
#ifndef LL2JS_LINUX_H
#define LL2JS_LINUX_H

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "host.h"
#include "syscall.h"

#define NANOSECONDS_PER_SECOND 1000000000
#define ADDRESS(pointer) ((u32)(uintptr_t)(pointer))
/* In wasi-libc, AT_FDCWD is -2. */
#define DIRECTORY(fd) ((fd) == AT_FDCWD || (fd) == -2 ? HOST_CWD : (fd))
#define PATH(directory, path) DIRECTORY(directory), path, strlen(path)

/* Converts `host_error`, a WASI errno or 0, to the target's negated errno or 0. */
long __ll2js_convert_error(int host_error);

/* Prints `message` to stderr and aborts. Used for deadlocks and other unrecoverable errors. */
_Noreturn void __ll2js_fatal(const char *message);

static inline u32 clamp_size(unsigned long size) { return size > INT32_MAX ? INT32_MAX : size; }

static inline struct timespec to_timespec(u64 nanoseconds) {
    u64 seconds = nanoseconds / NANOSECONDS_PER_SECOND;
    return (struct timespec){.tv_sec = seconds, .tv_nsec = (u32)nanoseconds - (u32)seconds * NANOSECONDS_PER_SECOND};
}

#ifdef LL2JS_THREADS
#include "threads/thread.h"
#endif

#endif
