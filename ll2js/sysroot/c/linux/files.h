/* Shared by the system calls on files and descriptors. */
#include "linux.h"

#include <math.h>
#include <poll.h>
#include <sys/select.h>

/* Blocks until `fd` has one of `events`, delivering signals meanwhile. Returns 0 or -EINTR. */
long __linux_wait_for_descriptor(int fd, int events);

/* Returns the number of ready entries or a negated errno. `milliseconds` may be infinite, and is decreased. */
long __linux_poll(struct pollfd *entries, nfds_t count, double *milliseconds, int is_restartable);
long __linux_poll_sets(int count, fd_set *sets[3], double *milliseconds);

/* A host call cannot be interrupted, so a program with signal handlers or threads polls before a transfer that may
 * block. */
static inline long wait_before_transfer(int fd, int events) {
#ifdef LL2JS_THREADS
    if (__threads_must_poll(events)) return __linux_wait_for_descriptor(fd, events);
#endif
    return __ll2js_limit_wait(INFINITY) < INFINITY ? __linux_wait_for_descriptor(fd, events) : 0;
}

static inline int to_host_fdflags(int flags) {
    return (flags & O_APPEND ? HOST_APPEND : 0) | (flags & O_NONBLOCK ? HOST_NONBLOCK : 0) |
           ((flags & O_SYNC) == O_SYNC ? HOST_SYNC : flags & O_DSYNC ? HOST_DSYNC : 0);
}
