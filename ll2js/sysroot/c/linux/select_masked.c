/* ppoll and pselect, which change the signal mask while they wait. */
#include "files.h"

u64 __ll2js_swap_signal_mask(u64 mask);

/* Returns the previous mask, unless `mask` is null. No signal is delivered. */
static u64 apply_signal_mask(const sigset_t *mask) {
    u64 bits;
    if (!mask) return 0;
    memcpy(&bits, mask, sizeof bits);
    return __ll2js_swap_signal_mask(bits);
}

/* Returns a negative number for an invalid `timeout`. */
static double to_milliseconds(const struct timespec *timeout) {
    if (!timeout) return INFINITY;
    if (timeout->tv_sec < 0 || (unsigned long)timeout->tv_nsec >= NANOSECONDS_PER_SECOND) return -1;
    return timeout->tv_sec * 1e3 + timeout->tv_nsec / 1e6;
}

int ppoll(struct pollfd *entries, nfds_t count, const struct timespec *timeout, const sigset_t *mask) {
    double milliseconds = to_milliseconds(timeout);
    if (milliseconds < 0) return __syscall_ret(-EINVAL);
    u64 previous = apply_signal_mask(mask);
    long result = __linux_poll(entries, count, &milliseconds, 0);
    if (mask) __ll2js_swap_signal_mask(previous);
    return __syscall_ret(__ll2js_finish_syscall(result));
}

int pselect(int count, fd_set *restrict read_set, fd_set *restrict write_set, fd_set *restrict exception_set,
            const struct timespec *restrict timeout, const sigset_t *restrict mask) {
    double milliseconds = to_milliseconds(timeout);
    if (milliseconds < 0) return __syscall_ret(-EINVAL);
    u64 previous = apply_signal_mask(mask);
    long result = __linux_poll_sets(count, (fd_set *[]){read_set, write_set, exception_set}, &milliseconds);
    if (mask) __ll2js_swap_signal_mask(previous);
    return __syscall_ret(__ll2js_finish_syscall(result));
}
