/* POSIX threads for a program that cannot create one. musl's rwlocks, semaphores and keys work as they are. */
#include "linux.h"

#include <pthread.h>

/* The fields in which musl and glibc store a mutex's type. Only glibc's static initializers write the second. */
#define MUTEX_TYPE(mutex) ((mutex)->__u.__i[0] & 3 | (mutex)->__u.__i[sizeof(long) == 8 ? 4 : 3] & 3)
#define LOCK_COUNT(mutex) (mutex)->__u.__i[1]

int __pthread_create([[maybe_unused]] pthread_t *restrict thread,
                     [[maybe_unused]] const pthread_attr_t *restrict attributes,
                     [[maybe_unused]] void *(*start)(void *),
                     [[maybe_unused]] void *restrict argument) {
    return EAGAIN;
}
weak_alias(__pthread_create, pthread_create);

int __ll2js_has_threads(void) { return 0; }
pthread_t __ll2js_get_main_thread(void) { return pthread_self(); }
int __ll2js_wake_futex([[maybe_unused]] const volatile void *address, [[maybe_unused]] int count) { return 0; }

int __pthread_join(pthread_t thread, [[maybe_unused]] void **result) {
    return thread == pthread_self() ? EDEADLK : ESRCH;
}
weak_alias(__pthread_join, pthread_join);

int pthread_detach(pthread_t thread) { return thread == pthread_self() ? 0 : ESRCH; }
weak_alias(pthread_detach, thrd_detach);

int pthread_cancel(pthread_t thread) { return thread == pthread_self() ? ENOSYS : ESRCH; }
int pthread_getattr_np([[maybe_unused]] pthread_t thread, [[maybe_unused]] pthread_attr_t *attributes) {
    return ENOSYS;
}

/* A handler does not end a timed wait for a lock. A deadline before 1970 has passed. */
static int wait_until(clockid_t clock, const struct timespec *deadline) {
    long result;
    if (deadline->tv_sec < 0 && (unsigned long)deadline->tv_nsec < NANOSECONDS_PER_SECOND) return ETIMEDOUT;
    while ((result = __linux_sleep(clock, TIMER_ABSTIME, deadline, 0)) == -EINTR) continue;
    return -result ?: ETIMEDOUT;
}

int __pthread_mutex_trylock(pthread_mutex_t *mutex) {
    if (LOCK_COUNT(mutex) && MUTEX_TYPE(mutex) != PTHREAD_MUTEX_RECURSIVE) return EBUSY;
    LOCK_COUNT(mutex)++;
    return 0;
}
weak_alias(__pthread_mutex_trylock, pthread_mutex_trylock);

int __pthread_mutex_lock(pthread_mutex_t *mutex) {
    if (!__pthread_mutex_trylock(mutex)) return 0;
    if (MUTEX_TYPE(mutex) == PTHREAD_MUTEX_ERRORCHECK) return EDEADLK;
    __ll2js_fatal("deadlock: the only thread locks a mutex that it holds");
}
weak_alias(__pthread_mutex_lock, pthread_mutex_lock);

int __pthread_mutex_timedlock(pthread_mutex_t *restrict mutex, const struct timespec *restrict deadline) {
    if (!__pthread_mutex_trylock(mutex)) return 0;
    return MUTEX_TYPE(mutex) == PTHREAD_MUTEX_ERRORCHECK ? EDEADLK : wait_until(CLOCK_REALTIME, deadline);
}
weak_alias(__pthread_mutex_timedlock, pthread_mutex_timedlock);

int __pthread_mutex_unlock(pthread_mutex_t *mutex) {
    if (!LOCK_COUNT(mutex)) return MUTEX_TYPE(mutex) == PTHREAD_MUTEX_NORMAL ? 0 : EPERM;
    LOCK_COUNT(mutex)--;
    return 0;
}
weak_alias(__pthread_mutex_unlock, pthread_mutex_unlock);

int pthread_mutex_destroy(pthread_mutex_t *mutex) { return LOCK_COUNT(mutex) ? EBUSY : 0; }

int pthread_cond_clockwait([[maybe_unused]] pthread_cond_t *condition, [[maybe_unused]] pthread_mutex_t *mutex,
                           clockid_t clock,
                           const struct timespec *deadline) {
    if (!deadline) __ll2js_fatal("deadlock: the only thread waits for a condition variable");
    return wait_until(clock, deadline);
}

int __pthread_cond_timedwait(pthread_cond_t *restrict condition, pthread_mutex_t *restrict mutex,
                             const struct timespec *restrict deadline) {
    return pthread_cond_clockwait(condition, mutex, condition->__u.__i[4], deadline);
}
weak_alias(__pthread_cond_timedwait, pthread_cond_timedwait);

int __private_cond_signal([[maybe_unused]] pthread_cond_t *condition, [[maybe_unused]] int count) { return 0; }

/* The flag is set afterwards, so that an initializer that throws runs again on the next call. */
int __pthread_once(pthread_once_t *is_done, void (*initialize)(void)) {
    if (!*is_done) initialize();
    *is_done = 1;
    return 0;
}
weak_alias(__pthread_once, pthread_once);
