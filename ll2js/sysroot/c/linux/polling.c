/* Waiting for descriptors to become ready. */
#include "files.h"

#ifdef LL2JS_THREADS
#define __ll2js_poll __threads_poll
#endif

static double get_milliseconds(void) {
    u64 nanoseconds;
    __wasi_clock_time_get(CLOCK_MONOTONIC, 1, &nanoseconds);
    return nanoseconds / 1e6;
}

long __linux_poll(struct pollfd *entries, nfds_t count, double *milliseconds, int is_restartable) {
    double deadline = get_milliseconds() + *milliseconds;
    for (double slice = 0;; slice = __ll2js_limit_wait(*milliseconds)) {
        int ready_count;
        long result = __ll2js_convert_error(__ll2js_poll(entries, clamp_size(count), slice, &ready_count));
        if (result == -EDEADLK) __ll2js_fatal("the program waits for a descriptor that nothing can make ready");
        if ((*milliseconds = deadline - get_milliseconds()) < 0) *milliseconds = 0;
        if (result || ready_count) return result ?: ready_count;
        if ((result = __ll2js_check_signals(is_restartable)) || !*milliseconds) return result;
    }
}

/* Any error but EINTR is left for the transfer to report. */
long __linux_wait_for_descriptor(int fd, int events) {
    struct pollfd entry = {.fd = fd, .events = events};
    double milliseconds = 0;
    int ready_count;
    if (fd < 0 || __ll2js_poll(&entry, 1, milliseconds, &ready_count) || ready_count) return 0;
    long flags = __linux_get_flags(fd);
    if (flags & O_NONBLOCK || (flags & O_ACCMODE) == (events == POLLIN ? O_WRONLY : O_RDONLY)) return 0;
    milliseconds = INFINITY;
    return __linux_poll(&entry, 1, &milliseconds, 1) == -EINTR ? -EINTR : 0;
}
