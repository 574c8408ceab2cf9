/* How the only thread waits. threads/waiting.c replaces this file. */
#include "linux.h"
#include "timeouts.h"

#include <math.h>

#define DEADLOCK_MESSAGE \
    "the program waits for an event that cannot happen, since it has one thread, no timer and no signal to receive"

void __ll2js_block(double milliseconds) {
    if (milliseconds == INFINITY) __ll2js_fatal(DEADLOCK_MESSAGE);
    __ll2js_sleep(milliseconds);
}

long __ll2js_wait(double milliseconds) {
    double deadline = __ll2js_get_milliseconds(CLOCK_MONOTONIC) + milliseconds;
    while (!__ll2js_check_signals(0)) {
        double remaining = deadline - __ll2js_get_milliseconds(CLOCK_MONOTONIC);
        if (remaining <= 0) return 0;
        __ll2js_block(__ll2js_limit_wait(remaining));
    }
    return -EINTR;
}

long __linux_futex_wait(const int *word, int expected, const void *timeout) {
    if (*word != expected) return -EAGAIN;
    long result = timeout ? __linux_sleep(CLOCK_MONOTONIC, 0, timeout, 0) : __ll2js_wait(INFINITY);
    /* A handler that changed the word, as sem_post does, has woken the waiter. */
    return *word != expected ? 0 : result ?: -ETIMEDOUT;
}
