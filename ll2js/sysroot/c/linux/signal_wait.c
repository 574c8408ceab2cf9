/* Waiting for a signal. */
#include "signals.h"
#include "timeouts.h"

int sigsuspend(const sigset_t *mask) {
    u64 previous = __ll2js_swap_signal_mask(get_signal_mask(mask));
    long result = __ll2js_wait(INFINITY);
    __ll2js_swap_signal_mask(previous);
    return __syscall_ret(__ll2js_finish_syscall(result));
}

int sigtimedwait(const sigset_t *restrict set, siginfo_t *restrict info, const struct timespec *restrict timeout) {
    if (timeout && !is_valid_duration(timeout)) return __syscall_ret(-EINVAL);
    double deadline = timeout ? __ll2js_get_milliseconds(CLOCK_MONOTONIC) + to_milliseconds(timeout) : INFINITY;
    siginfo_t unused;
    for (;;) {
        __ll2js_collect_signals();
        int signal = __ll2js_dequeue_signal(get_signal_mask(set), info ?: &unused);
        if (signal) return signal;
        if (__ll2js_check_signals(0)) return __syscall_ret(-EINTR);
        /* Checking may have collected a signal of the set, so the slice is computed before the queue is checked again.
         */
        double remaining = deadline - __ll2js_get_milliseconds(CLOCK_MONOTONIC), slice = __ll2js_limit_wait(remaining);
        if ((signal = __ll2js_dequeue_signal(get_signal_mask(set), info ?: &unused))) return signal;
        if (remaining <= 0) return __syscall_ret(-EAGAIN);
        __ll2js_block(slice);
    }
}

int sigwait(const sigset_t *restrict set, int *restrict signal) {
    int result;
    while ((result = sigtimedwait(set, 0, 0)) < 0) continue;
    *signal = result;
    return 0;
}
