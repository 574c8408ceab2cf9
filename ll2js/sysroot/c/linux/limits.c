/* Resource limits, and the memory statistics of sysinfo. A limit that cannot be enforced is refused. */
#include "linux.h"
#include "host_process.h"

#include <stddef.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>

static struct rlimit limits[RLIM_NLIMITS];
static u32 changed_resources;

static struct rlimit get_limit(int resource) {
    if (changed_resources >> resource & 1) return limits[resource];
    rlim_t value = RLIM_INFINITY;
    if (resource == RLIMIT_NOFILE) value = __ll2js_descriptor_limit(-1);
    if (resource == RLIMIT_STACK)
        value = __ll2js_get_memory_layout(HOST_STACK_TOP) - __ll2js_get_memory_layout(HOST_STACK_BOTTOM);
    return (struct rlimit){value, value};
}

static long set_limit(int resource, struct rlimit limit) {
    if (limit.rlim_cur > limit.rlim_max) return -EINVAL;
    if (limit.rlim_max > get_limit(resource).rlim_max) return -EPERM;
    if ((resource == RLIMIT_CPU || resource == RLIMIT_FSIZE) && limit.rlim_cur != RLIM_INFINITY) return -ENOTSUP;
    limits[resource] = limit;
    changed_resources |= 1 << resource;
    if (resource == RLIMIT_NOFILE) __ll2js_descriptor_limit(limit.rlim_cur);
    /* The limit of any other thread's stack is in the heap, and stays. */
    if (resource == RLIMIT_STACK && STACK_POINTER <= __ll2js_get_memory_layout(HOST_STACK_TOP))
        STACK_LIMIT = __ll2js_get_memory_layout(HOST_STACK_TOP) - limit.rlim_cur;
    if (resource == RLIMIT_AS || resource == RLIMIT_DATA) {
        rlim_t total = get_limit(RLIMIT_AS).rlim_cur, data = get_limit(RLIMIT_DATA).rlim_cur;
        if (data < INT32_MAX) data += __ll2js_get_memory_layout(HOST_STACK_TOP);
        if (data < total) total = data;
        __ll2js_limit_heap(total < INT32_MAX ? total : INT32_MAX);
    }
    return 0;
}

int getrlimit(int resource, struct rlimit *limit) {
    if ((unsigned)resource >= RLIM_NLIMITS) return __syscall_ret(-EINVAL);
    *limit = get_limit(resource);
    return 0;
}

int setrlimit(int resource, const struct rlimit *limit) {
    return __syscall_ret((unsigned)resource < RLIM_NLIMITS ? set_limit(resource, *limit) : -EINVAL);
}

/* On i386 glibc's prlimit has 32-bit limits, so there it stays musl's, which gives ENOSYS. */
#ifndef __i386__
int prlimit(pid_t process, int resource, const struct rlimit *limit, struct rlimit *old) {
    struct rlimit previous;
    if (process && process != getpid()) return __syscall_ret(-EPERM);
    if (getrlimit(resource, &previous) || (limit && setrlimit(resource, limit))) return -1;
    if (old) *old = previous;
    return 0;
}
#endif

/* The memory is the heap. sysconf's page counts come from here. */
int __lsysinfo(struct sysinfo *info) {
    struct timespec uptime;
    u32 total = __ll2js_get_memory_layout(HOST_MEMORY_LIMIT);
    __linux_clock_gettime(CLOCK_MONOTONIC, &uptime);
    memset(info, 0, offsetof(struct sysinfo, __reserved));
    info->uptime = uptime.tv_sec;
    info->totalram = total;
    info->freeram = total - __ll2js_get_memory_layout(HOST_MEMORY_USED);
    info->procs = info->mem_unit = 1;
    return 0;
}
weak_alias(__lsysinfo, sysinfo);

/* musl's would report the zeros above as the load. */
int getloadavg([[maybe_unused]] double *averages, [[maybe_unused]] int count) { return __syscall_ret(-ENOSYS); }
