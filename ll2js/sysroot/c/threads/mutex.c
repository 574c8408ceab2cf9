/* Mutexes, and the condition variables that release them. */
#include "thread.h"

#include <limits.h>
#include <threads.h>

/* glibc's static initializers store the type in a field of their own. */
#define FLAGS(mutex) (mutex)->_m_type
#define TYPE(mutex) ((FLAGS(mutex) | (mutex)->__u.__i[sizeof(long) == 8 ? 4 : 3]) & 3)
#define WAITER_COUNT(mutex) (mutex)->__u.__i[2]
#define RECURSION_DEPTH(mutex) (mutex)->_m_count

/* STARVING means that a woken waiter found the mutex locked again, so the next unlock passes it to a waiter. Doing so
 * always would force a switch at each lock. */
enum { ROBUST = 4, STARVING = 256, INCONSISTENT = 512 };
enum { UNRECOVERABLE_OWNER = -1 };

__attribute__((noinline)) static int try_locked_mutex(pthread_mutex_t *mutex) {
    int owner = MUTEX_OWNER(mutex);
    if (owner == CURRENT_ID && TYPE(mutex) == PTHREAD_MUTEX_RECURSIVE) return RECURSION_DEPTH(mutex)++, 0;
    if (owner == UNRECOVERABLE_OWNER) return ENOTRECOVERABLE;
    if (!(FLAGS(mutex) & ROBUST) || __threads_is_alive(owner)) return EBUSY;
    MUTEX_OWNER(mutex) = CURRENT_ID;
    RECURSION_DEPTH(mutex) = 0;
    FLAGS(mutex) |= INCONSISTENT;
    return EOWNERDEAD;
}

int __pthread_mutex_trylock(pthread_mutex_t *mutex) {
    if (MUTEX_OWNER(mutex)) return try_locked_mutex(mutex);
    MUTEX_OWNER(mutex) = CURRENT_ID;
    return 0;
}
weak_alias(__pthread_mutex_trylock, pthread_mutex_trylock);

__attribute__((noinline)) int pthread_mutex_clocklock(pthread_mutex_t *mutex, clockid_t clock,
                                                      const struct timespec *deadline) {
    struct thread *self = __threads_current;
    int error;
    for (int was_woken = 0; (error = __pthread_mutex_trylock(mutex)) == EBUSY; was_woken = !error) {
        if (TYPE(mutex) == PTHREAD_MUTEX_ERRORCHECK && MUTEX_OWNER(mutex) == CURRENT_ID) return EDEADLK;
        if (was_woken) FLAGS(mutex) |= STARVING;
        int is_robust = (FLAGS(mutex) & ROBUST) != 0;
        WAITER_COUNT(mutex)++, __threads_robust_waiter_count += is_robust;
        error = __threads_wait(mutex, WAIT_MUTEX, clock, deadline);
        WAITER_COUNT(mutex)--, __threads_robust_waiter_count -= is_robust;
        if (self->has_received_mutex) return self->has_received_mutex = 0;
        if (error == ETIMEDOUT || error == EINVAL) break;
    }
    return error;
}

int __pthread_mutex_lock(pthread_mutex_t *mutex) {
    if (MUTEX_OWNER(mutex)) return pthread_mutex_clocklock(mutex, 0, 0);
    MUTEX_OWNER(mutex) = CURRENT_ID;
    return 0;
}
weak_alias(__pthread_mutex_lock, pthread_mutex_lock);

int __pthread_mutex_timedlock(pthread_mutex_t *restrict mutex, const struct timespec *restrict deadline) {
    return pthread_mutex_clocklock(mutex, CLOCK_REALTIME, deadline);
}
weak_alias(__pthread_mutex_timedlock, pthread_mutex_timedlock);

__attribute__((noinline)) static int unlock_with_checks(pthread_mutex_t *mutex) {
    int is_checked = TYPE(mutex) == PTHREAD_MUTEX_RECURSIVE || TYPE(mutex) == PTHREAD_MUTEX_ERRORCHECK;
    if ((is_checked || FLAGS(mutex) & ROBUST) && MUTEX_OWNER(mutex) != CURRENT_ID) return EPERM;
    if (RECURSION_DEPTH(mutex)) return RECURSION_DEPTH(mutex)--, 0;
    if (FLAGS(mutex) & INCONSISTENT) {
        MUTEX_OWNER(mutex) = UNRECOVERABLE_OWNER;
        __threads_wake(mutex, INT_MAX);
        return 0;
    }
    struct thread *waiter = WAITER_COUNT(mutex) ? __threads_find_waiter(mutex, 0) : 0;
    MUTEX_OWNER(mutex) = 0;
    if (!waiter) return 0;
    if (FLAGS(mutex) & STARVING) MUTEX_OWNER(mutex) = waiter->base.tid, waiter->has_received_mutex = 1;
    FLAGS(mutex) &= ~STARVING;
    __threads_make_ready(waiter, 0);
    return 0;
}

int __pthread_mutex_unlock(pthread_mutex_t *mutex) {
    int flags = FLAGS(mutex);
    if (flags | TYPE(mutex) | WAITER_COUNT(mutex)) {
        int is_simple = !((flags & ~3) | WAITER_COUNT(mutex) | RECURSION_DEPTH(mutex));
        if (!is_simple || MUTEX_OWNER(mutex) != CURRENT_ID) return unlock_with_checks(mutex);
    }
    MUTEX_OWNER(mutex) = 0;
    return 0;
}
weak_alias(__pthread_mutex_unlock, pthread_mutex_unlock);

int pthread_mutex_destroy(pthread_mutex_t *mutex) {
    return MUTEX_OWNER(mutex) && !(FLAGS(mutex) & ROBUST) ? EBUSY : 0;
}

int pthread_mutexattr_setrobust(pthread_mutexattr_t *attributes, int is_robust) {
    if ((unsigned)is_robust > 1) return EINVAL;
    attributes->__attr = (attributes->__attr & ~ROBUST) | (is_robust ? ROBUST : 0);
    return 0;
}

int pthread_mutex_consistent(pthread_mutex_t *mutex) {
    if (!(FLAGS(mutex) & INCONSISTENT) || MUTEX_OWNER(mutex) != CURRENT_ID) return EINVAL;
    FLAGS(mutex) &= ~INCONSISTENT;
    return 0;
}

/* musl's would lock without recording the owner. */
int mtx_lock(mtx_t *mutex) { return __pthread_mutex_lock((pthread_mutex_t *)mutex) ? thrd_error : thrd_success; }
int mtx_trylock(mtx_t *mutex) { return __pthread_mutex_trylock((pthread_mutex_t *)mutex) ? thrd_busy : thrd_success; }

/* A waiter that was woken is not cancelled, since it would consume the signal. */
int pthread_cond_clockwait(pthread_cond_t *condition, pthread_mutex_t *mutex, clockid_t clock,
                           const struct timespec *deadline) {
    __testcancel();
    int error = __pthread_mutex_unlock(mutex);
    if (error) return error;
    int wait_result = __threads_wait(condition, WAIT_CONDITION, clock, deadline);
    error = __pthread_mutex_lock(mutex);
    if (wait_result) __testcancel();
    return error ?: wait_result == ETIMEDOUT || wait_result == EINVAL ? wait_result : 0;
}

int __pthread_cond_timedwait(pthread_cond_t *restrict condition, pthread_mutex_t *restrict mutex,
                             const struct timespec *restrict deadline) {
    return pthread_cond_clockwait(condition, mutex, condition->_c_clock, deadline);
}
weak_alias(__pthread_cond_timedwait, pthread_cond_timedwait);

int __private_cond_signal(pthread_cond_t *condition, int count) {
    __threads_wake(condition, count < 0 ? INT_MAX : count);
    return 0;
}
