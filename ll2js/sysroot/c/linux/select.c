/* poll and select. */
#include "files.h"

enum { READ_SET, WRITE_SET, EXCEPTION_SET, SET_COUNT };

long __linux_poll_sets(int count, fd_set *sets[SET_COUNT], double *milliseconds) {
    static const short requested[SET_COUNT] = {POLLIN, POLLOUT, POLLPRI};
    static const short reported[SET_COUNT] = {POLLIN | POLLHUP | POLLERR, POLLOUT | POLLERR, POLLPRI};
    struct pollfd entries[FD_SETSIZE];
    int entry_count = 0, ready_count = 0;
    if (count < 0) return -EINVAL;
    for (int fd = 0; fd < count && fd < FD_SETSIZE; fd++) {
        short events = 0;
        for (int set = 0; set < SET_COUNT; set++)
            if (sets[set] && FD_ISSET(fd, sets[set])) events |= requested[set];
        if (events) entries[entry_count++] = (struct pollfd){.fd = fd, .events = events};
    }
    for (long result = 1; result && !ready_count;) {
        if ((result = __linux_poll(entries, entry_count, milliseconds, 0)) < 0) return result;
        for (struct pollfd *entry = entries; entry < entries + entry_count; entry++) {
            if (entry->revents & POLLNVAL) return -EBADF;
            int previous_count = ready_count;
            for (int set = 0; set < SET_COUNT; set++)
                ready_count += entry->events & requested[set] && entry->revents & reported[set];
            /* poll reports a hang-up or an error even if no set requests it. A negative `fd` is skipped. */
            if (entry->revents && ready_count == previous_count) entry->fd = ~entry->fd;
        }
    }
    for (struct pollfd *entry = entries; entry < entries + entry_count; entry++)
        for (int set = 0; set < SET_COUNT; set++)
            if (sets[set] && !(entry->revents & reported[set]))
                FD_CLR(entry->fd < 0 ? ~entry->fd : entry->fd, sets[set]);
    return ready_count;
}

int poll(struct pollfd *entries, nfds_t count, int timeout) {
    double milliseconds = timeout < 0 ? INFINITY : (double)timeout;
    return __syscall_ret(__ll2js_finish_syscall(__linux_poll(entries, count, &milliseconds, 0)));
}

/* As on Linux, `timeout` receives the time that is left. */
int select(int count, fd_set *restrict read_set, fd_set *restrict write_set, fd_set *restrict exception_set,
           struct timeval *restrict timeout) {
    if (timeout && (timeout->tv_sec < 0 || timeout->tv_usec < 0)) return __syscall_ret(-EINVAL);
    double milliseconds = timeout ? timeout->tv_sec * 1e3 + timeout->tv_usec / 1e3 : INFINITY;
    long result = __linux_poll_sets(count, (fd_set *[]){read_set, write_set, exception_set}, &milliseconds);
    if (timeout) {
        time_t seconds = milliseconds / 1e3;
        *timeout = (struct timeval){seconds, (milliseconds - seconds * 1e3) * 1e3};
    }
    return __syscall_ret(__ll2js_finish_syscall(result));
}
