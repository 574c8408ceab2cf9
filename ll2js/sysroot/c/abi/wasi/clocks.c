/* In wasi-libc a clock is the address of its number, and clock() counts nanoseconds. */
#include <time.h>

#undef clock
#undef clock_getres
#undef clock_gettime
#undef clock_nanosleep

const int _CLOCK_REALTIME = CLOCK_REALTIME, _CLOCK_MONOTONIC = CLOCK_MONOTONIC;
const int _CLOCK_PROCESS_CPUTIME_ID = CLOCK_PROCESS_CPUTIME_ID, _CLOCK_THREAD_CPUTIME_ID = CLOCK_THREAD_CPUTIME_ID;

int clock_gettime(const int *clock_id, struct timespec *time) { return __musl_clock_gettime(*clock_id, time); }
int clock_getres(const int *clock_id, struct timespec *time) { return __musl_clock_getres(*clock_id, time); }

int clock_nanosleep(const int *clock_id, int flags, const struct timespec *time, struct timespec *remaining) {
    return __musl_clock_nanosleep(*clock_id, flags, time, remaining);
}

long long clock(void) {
    struct timespec cpu_time;
    __musl_clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &cpu_time);
    return cpu_time.tv_sec * 1000000000 + cpu_time.tv_nsec;
}
