/* Read-write locks. As with glibc, a reader does not wait for a writer that is itself waiting. */
#include "thread.h"

#define READER_COUNT(lock) (lock)->__u.__vi[0]

int __pthread_rwlock_tryrdlock(pthread_rwlock_t *lock) {
    return RWLOCK_WRITER(lock) ? EBUSY : (READER_COUNT(lock)++, 0);
}

int __pthread_rwlock_trywrlock(pthread_rwlock_t *lock) {
    return RWLOCK_WRITER(lock) || READER_COUNT(lock) ? EBUSY : (RWLOCK_WRITER(lock) = CURRENT_ID, 0);
}

static int acquire_lock(pthread_rwlock_t *lock, int is_writer, clockid_t clock, const struct timespec *deadline) {
    while (is_writer ? __pthread_rwlock_trywrlock(lock) : __pthread_rwlock_tryrdlock(lock)) {
        if (RWLOCK_WRITER(lock) == CURRENT_ID) return EDEADLK;
        __threads_current->waits_to_write = is_writer;
        int error = __threads_wait(lock, WAIT_RWLOCK, clock, deadline);
        if (error == ETIMEDOUT || error == EINVAL) return error;
    }
    return 0;
}

int pthread_rwlock_clockrdlock(pthread_rwlock_t *lock, clockid_t clock, const struct timespec *deadline) {
    return acquire_lock(lock, 0, clock, deadline);
}

int pthread_rwlock_clockwrlock(pthread_rwlock_t *lock, clockid_t clock, const struct timespec *deadline) {
    return acquire_lock(lock, 1, clock, deadline);
}

int __pthread_rwlock_timedrdlock(pthread_rwlock_t *restrict lock, const struct timespec *restrict deadline) {
    return acquire_lock(lock, 0, CLOCK_REALTIME, deadline);
}

int __pthread_rwlock_timedwrlock(pthread_rwlock_t *restrict lock, const struct timespec *restrict deadline) {
    return acquire_lock(lock, 1, CLOCK_REALTIME, deadline);
}

/* Wakes every reader, and the first writer. */
static void wake_waiters(pthread_rwlock_t *lock) {
    _Bool has_woken_writer = 0;
    for (struct thread *thread = __threads_find_waiter(lock, 0), *next; thread; thread = next) {
        next = __threads_find_waiter(lock, thread);
        if (thread->waits_to_write && has_woken_writer) continue;
        has_woken_writer |= thread->waits_to_write;
        __threads_make_ready(thread, 0);
    }
}

int __pthread_rwlock_unlock(pthread_rwlock_t *lock) {
    if (RWLOCK_WRITER(lock)) RWLOCK_WRITER(lock) = 0;
    else if (!READER_COUNT(lock)) return EPERM;
    else if (--READER_COUNT(lock)) return 0;
    wake_waiters(lock);
    return 0;
}

weak_alias(__pthread_rwlock_tryrdlock, pthread_rwlock_tryrdlock);
weak_alias(__pthread_rwlock_trywrlock, pthread_rwlock_trywrlock);
weak_alias(__pthread_rwlock_timedrdlock, pthread_rwlock_timedrdlock);
weak_alias(__pthread_rwlock_timedwrlock, pthread_rwlock_timedwrlock);
weak_alias(__pthread_rwlock_unlock, pthread_rwlock_unlock);
