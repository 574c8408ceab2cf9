/* Sleeps, yields and futexes. This replaces linux/waiting.c. */
#include "thread.h"
#include "linux/timeouts.h"

#include <limits.h>
#include <threads.h>

void __ll2js_block(double milliseconds) {
    __testcancel();
    __threads_block(__threads_current, WAIT_SIGNAL, milliseconds);
    __testcancel();
}

long __ll2js_wait(double milliseconds) {
    double deadline = __ll2js_get_milliseconds(CLOCK_MONOTONIC) + milliseconds;
    for (int result = 0;; milliseconds = deadline - __ll2js_get_milliseconds(CLOCK_MONOTONIC)) {
        __testcancel();
        if (__ll2js_check_signals(0)) return -EINTR;
        if (result == ETIMEDOUT) break;
        result = __threads_block(__threads_current, WAIT_SLEEP, milliseconds > 0 ? milliseconds : 0);
    }
    /* A program may sleep to let its detached threads end, and then expect their memory to be free. */
    __threads_free_ended();
    return 0;
}

int sched_yield(void) {
    __ll2js_yield_thread();
    return 0;
}
weak_alias(sched_yield, pthread_yield);

void thrd_yield(void) { __ll2js_yield_thread(); }

void __pthread_testcancel(void) {
    /* A loop that only tests for cancellation must let the cancelling thread run. */
    __ll2js_poll_threads();
    __testcancel();
}
weak_alias(__pthread_testcancel, pthread_testcancel);

/* A futex may wake spuriously, so a wake ignores the bit sets, and wakes the waiters that it should requeue. */
long __threads_futex(const int *word, int operation, int value, const struct timespec *timeout, int other_value) {
    enum { WAIT_BITSET = 9, WAKE_BITSET = 10, COMMAND = 127 };
    int result;
    switch (operation & COMMAND) {
    case FUTEX_WAIT:
        if (timeout && !is_valid_duration(timeout)) return -EINVAL;
        if (*word != value) return -EAGAIN;
        result = __threads_block(word, WAIT_FUTEX, timeout ? to_milliseconds(timeout) : INFINITY);
        return result == EAGAIN ? __ll2js_check_signals(1) : -result;
    case WAIT_BITSET:
        if (*word != value) return -EAGAIN;
        result = __threads_wait(word, WAIT_FUTEX, operation & FUTEX_CLOCK_REALTIME ? CLOCK_REALTIME : CLOCK_MONOTONIC,
                                timeout);
        return result == EAGAIN ? 0 : -result;
    case FUTEX_WAKE: return __threads_wake(word, value);
    case WAKE_BITSET: return __threads_wake(word, other_value == -1 ? value : INT_MAX);
    case FUTEX_CMP_REQUEUE: return *word == other_value ? __threads_wake(word, INT_MAX) : -EAGAIN;
    case FUTEX_REQUEUE: return __threads_wake(word, INT_MAX);
    default: return -ENOSYS;
    }
}

long __linux_futex_wait(const int *word, int expected, const void *timeout) {
    return __threads_futex(word, FUTEX_WAIT, expected, timeout, 0);
}

int __ll2js_wake_futex(const volatile void *address, int count) { return __threads_wake(address, count); }
