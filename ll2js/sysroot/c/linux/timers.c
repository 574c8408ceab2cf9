/* Interval timers and POSIX timers. A timer is a deadline that is checked at each delivery point of signal.c. */
#include "signals.h"
#include "timeouts.h"

#include <limits.h>
#include <sys/time.h>

enum { INTERVAL_TIMER_COUNT = 3, MAX_TIMERS = INTERVAL_TIMER_COUNT + 32 };

static struct timer {
    int is_allocated, clock, signal, overrun_count;
    union sigval value;
    double deadline, interval; /* In milliseconds of `clock`. A disarmed timer's deadline is 0. */
} timers[MAX_TIMERS] = {
    [ITIMER_REAL] = {.is_allocated = 1, .clock = CLOCK_MONOTONIC, .signal = SIGALRM},
    [ITIMER_VIRTUAL] = {.is_allocated = 1, .clock = CLOCK_PROCESS_CPUTIME_ID, .signal = SIGVTALRM},
    [ITIMER_PROF] = {.is_allocated = 1, .clock = CLOCK_PROCESS_CPUTIME_ID, .signal = SIGPROF},
};

/* The default action of SIGALRM must also end a program that reaches no delivery point. */
static void set_deadline(struct timer *timer, double deadline, double now) {
    timer->deadline = deadline;
    if (timer == &timers[ITIMER_REAL]) __ll2js_set_watchdog(deadline ? deadline - now : INFINITY);
}

double __ll2js_expire_timers(void) {
    double earliest = INFINITY;
    for (struct timer *timer = timers; timer < timers + MAX_TIMERS; timer++) {
        if (!timer->deadline) continue;
        double now = __ll2js_get_milliseconds(timer->clock);
        if (timer->deadline <= now) {
            double missed = timer->interval ? floor((now - timer->deadline) / timer->interval) : 0;
            set_deadline(timer, timer->interval ? timer->deadline + (missed + 1) * timer->interval : 0, now);
            int code = timer < timers + INTERVAL_TIMER_COUNT ? SI_KERNEL : SI_TIMER;
            if (timer->signal && __ll2js_queue_signal(timer->signal, code, timer->value))
                missed += timer->overrun_count + 1.0;
            timer->overrun_count = missed < INT_MAX ? missed : INT_MAX;
            /* A waiting caller must check the queue before it blocks. */
            earliest = 0;
        } else if (timer->deadline - now < earliest) {
            earliest = timer->deadline - now;
        }
    }
    return earliest;
}

static struct timer *find_timer(timer_t id) {
    uintptr_t index = (uintptr_t)id;
    return index >= INTERVAL_TIMER_COUNT && index < MAX_TIMERS && timers[index].is_allocated ? &timers[index] : 0;
}

static long get_timer(struct timer *timer, struct itimerspec *setting) {
    if (!timer) return -EINVAL;
    __ll2js_check_signals(0);
    double remaining = timer->deadline ? fmax(timer->deadline - __ll2js_get_milliseconds(timer->clock), 1e-3) : 0;
    *setting = (struct itimerspec){from_milliseconds(timer->interval), from_milliseconds(remaining)};
    return 0;
}

static long set_timer(struct timer *timer, int flags, struct itimerspec setting, struct itimerspec *old) {
    if (!timer || !is_valid_duration(&setting.it_value) || !is_valid_duration(&setting.it_interval)) return -EINVAL;
    get_timer(timer, old ?: &(struct itimerspec){0});
    double now = __ll2js_get_milliseconds(timer->clock), value = to_milliseconds(&setting.it_value);
    timer->interval = to_milliseconds(&setting.it_interval);
    set_deadline(timer, !value || flags & TIMER_ABSTIME ? value : now + value, now);
    return 0;
}

static struct timespec from_timeval(struct timeval time) {
    return (struct timespec){.tv_sec = time.tv_sec, .tv_nsec = (u64)time.tv_usec < 1000000 ? time.tv_usec * 1000 : -1};
}

static long store_interval(long error, const struct itimerspec *setting, struct itimerval *result) {
    if (!error && result) {
        TIMESPEC_TO_TIMEVAL(&result->it_interval, &setting->it_interval);
        TIMESPEC_TO_TIMEVAL(&result->it_value, &setting->it_value);
    }
    return __syscall_ret(error);
}

int getitimer(int which, struct itimerval *result) {
    struct itimerspec setting;
    return store_interval(get_timer((unsigned)which < INTERVAL_TIMER_COUNT ? &timers[which] : 0, &setting), &setting,
                          result);
}

int setitimer(int which, const struct itimerval *restrict value, struct itimerval *restrict old) {
    struct itimerspec setting = {0}, previous;
    if (value) setting = (struct itimerspec){from_timeval(value->it_interval), from_timeval(value->it_value)};
    struct timer *timer = (unsigned)which < INTERVAL_TIMER_COUNT ? &timers[which] : 0;
    return store_interval(set_timer(timer, 0, setting, &previous), &previous, old);
}

int timer_create(clockid_t clock, struct sigevent *restrict event, timer_t *restrict id) {
    if (__linux_clock_getres(clock, 0)) return __syscall_ret(-EINVAL);
    int notification = event ? event->sigev_notify : SIGEV_SIGNAL, signal = event ? event->sigev_signo : SIGALRM;
    if (notification == SIGEV_NONE) signal = 0;
    else if (notification != SIGEV_SIGNAL) return __syscall_ret(-ENOTSUP);
    else if (signal < 1 || signal >= _NSIG) return __syscall_ret(-EINVAL);
    for (uintptr_t index = INTERVAL_TIMER_COUNT; index < MAX_TIMERS; index++)
        if (!timers[index].is_allocated) {
            *id = (timer_t)index;
            timers[index] =
                (struct timer){1, clock, signal, 0, event ? event->sigev_value : (union sigval){index}, 0, 0};
            return 0;
        }
    return __syscall_ret(-EAGAIN);
}

int timer_delete(timer_t id) {
    struct timer *timer = find_timer(id);
    if (timer) *timer = (struct timer){0};
    return __syscall_ret(timer ? 0 : -EINVAL);
}

int timer_gettime(timer_t id, struct itimerspec *setting) { return __syscall_ret(get_timer(find_timer(id), setting)); }

int timer_settime(timer_t id, int flags, const struct itimerspec *restrict setting, struct itimerspec *restrict old) {
    return __syscall_ret(set_timer(find_timer(id), flags, *setting, old));
}

int timer_getoverrun(timer_t id) { return __syscall_ret(find_timer(id) ? find_timer(id)->overrun_count : -EINVAL); }
