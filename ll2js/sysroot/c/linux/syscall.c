/* The public syscall(), for the few calls that libraries make by number because libc once lacked them. */
#define _GNU_SOURCE
#define NATIVE_SYSCALL_NUMBERS
#include <errno.h>
#include <stdarg.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

long __syscall_ret(unsigned long), __linux_futex_wait(const int *, int, const void *),
    __linux_sleep(int, int, void *, void *);

#ifdef LL2JS_THREADS
long __threads_futex(const int *, int, int, const struct timespec *, int);
#define futex(...) __threads_futex(__VA_ARGS__, arguments[5])
enum { ARGUMENT_COUNT = 6 };
#else
#define gettid getpid
enum { ARGUMENT_COUNT = 4 };

static long futex(const int *word, int operation, int expected, void *timeout) {
    enum { WAIT = 0, WAKE = 1, REQUEUE = 3, WAIT_UNTIL = 9, WAKE_BITSET = 10, COMMAND = 127, REAL_TIME = 256 };
    int command = operation & COMMAND;
    if (command == WAIT_UNTIL && timeout && *word == expected)
        return __linux_sleep(operation & REAL_TIME ? CLOCK_REALTIME : CLOCK_MONOTONIC, TIMER_ABSTIME, timeout, 0)
                   ?: -ETIMEDOUT;
    if (command == WAIT || command == WAIT_UNTIL) return __linux_futex_wait(word, expected, timeout);
    return command == WAKE || command == WAKE_BITSET || command == REQUEUE ? 0 : -ENOSYS;
}
#endif

long syscall(long number, ...) {
    long arguments[ARGUMENT_COUNT];
    va_list list;
    va_start(list, number);
    for (int i = 0; i < ARGUMENT_COUNT; i++) arguments[i] = va_arg(list, long);
    va_end(list);
    switch (number) {
    case SYS_read: return read(arguments[0], (void *)arguments[1], arguments[2]);
    case SYS_write: return write(arguments[0], (void *)arguments[1], arguments[2]);
    case SYS_getpid: return getpid();
    case SYS_gettid: return gettid();
    case SYS_getrandom: return getrandom((void *)arguments[0], arguments[1], arguments[2]);
    case SYS_exit: case SYS_exit_group: _exit(arguments[0]);
#ifdef SYS_futex
    case SYS_futex: return __syscall_ret(futex((int *)arguments[0], arguments[1], arguments[2], (void *)arguments[3]));
#endif
    default: return __syscall_ret(-ENOSYS);
    }
}
