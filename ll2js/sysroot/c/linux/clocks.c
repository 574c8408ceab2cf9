/* Clocks, sleeping and processor time. */
#include "linux.h"
#include "host_process.h"
#include "timeouts.h"

#include <math.h>
#include <stddef.h>
#include <sys/resource.h>
#include <sys/times.h>

static int to_host_clock(int clock) {
    switch (clock) {
    case CLOCK_REALTIME_COARSE: return CLOCK_REALTIME;
    case CLOCK_MONOTONIC_RAW: case CLOCK_MONOTONIC_COARSE: case CLOCK_BOOTTIME: return CLOCK_MONOTONIC;
    default: return clock;
    }
}

static long store_timespec(int host_error, const u64 *nanoseconds, struct timespec *result) {
    if (!host_error && result) *result = to_timespec(*nanoseconds);
    return __ll2js_convert_error(host_error);
}

long __linux_clock_gettime(int clock, void *result) {
    u64 time;
    if ((u32)(clock = to_host_clock(clock)) > CLOCK_THREAD_CPUTIME_ID) return -EINVAL;
    return store_timespec(__wasi_clock_time_get(clock, 1, &time), &time, result);
}

long __linux_clock_getres(int clock, void *result) {
    u64 resolution;
    if ((u32)(clock = to_host_clock(clock)) > CLOCK_THREAD_CPUTIME_ID) return -EINVAL;
    return store_timespec(__wasi_clock_res_get(clock, &resolution), &resolution, result);
}

double __ll2js_get_milliseconds(int clock) {
    u64 time;
    __wasi_clock_time_get(to_host_clock(clock), 1, &time);
    return time / 1e6;
}

long __linux_sleep(int clock, int flags, const void *request, void *remaining) {
    /* Processor time does not pass while a thread sleeps. */
    if (!is_valid_duration(request) || (u32)(clock = to_host_clock(clock)) > CLOCK_MONOTONIC) return -EINVAL;
    double start = __ll2js_get_milliseconds(clock), duration = to_milliseconds(request);
    if (flags & TIMER_ABSTIME) return __ll2js_wait(duration - start);
    long result = __ll2js_wait(duration);
    if (result && remaining) {
        duration -= __ll2js_get_milliseconds(clock) - start;
        *(struct timespec *)remaining = from_milliseconds(duration > 0 ? duration : 0);
    }
    return result;
}

int pause(void) { return __syscall_ret(__ll2js_wait(INFINITY)); }

int getrusage(int who, struct rusage *usage) {
    struct timespec cpu_time = {0};
    if (who != RUSAGE_SELF && who != RUSAGE_THREAD && who != RUSAGE_CHILDREN) return __syscall_ret(-EINVAL);
    if (who != RUSAGE_CHILDREN) __linux_clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &cpu_time);
    memset(usage, 0, offsetof(struct rusage, __reserved));
    usage->ru_utime = (struct timeval){cpu_time.tv_sec, cpu_time.tv_nsec / 1000};
    if (who != RUSAGE_CHILDREN) usage->ru_maxrss = __ll2js_get_memory_layout(HOST_MEMORY_USED) / 1024;
    return 0;
}

static clock_t get_ticks(int clock) {
    struct timespec time;
    __linux_clock_gettime(clock, &time);
    return time.tv_sec * 100 + time.tv_nsec / (NANOSECONDS_PER_SECOND / 100);
}

clock_t times(struct tms *result) {
    if (result) *result = (struct tms){.tms_utime = get_ticks(CLOCK_PROCESS_CPUTIME_ID)};
    return get_ticks(CLOCK_MONOTONIC);
}
