/* Semaphores, barriers and spin locks. */
#include "thread.h"

#include <limits.h>
#include <semaphore.h>

int sem_post(sem_t *semaphore) {
    if (semaphore->__val[0] == SEM_VALUE_MAX) return __syscall_ret(-EOVERFLOW);
    semaphore->__val[0]++;
    __threads_wake(semaphore, 1);
    return 0;
}

int sem_clockwait(sem_t *semaphore, clockid_t clock, const struct timespec *deadline) {
    __testcancel();
    while (!semaphore->__val[0]) {
        int error = __threads_wait(semaphore, WAIT_SEMAPHORE, clock, deadline);
        if (error) __testcancel();
        if (error && error != EAGAIN && !semaphore->__val[0]) return __syscall_ret(-error);
    }
    semaphore->__val[0]--;
    return 0;
}

int sem_timedwait(sem_t *restrict semaphore, const struct timespec *restrict deadline) {
    return sem_clockwait(semaphore, CLOCK_REALTIME, deadline);
}

int sem_wait(sem_t *semaphore) { return sem_clockwait(semaphore, 0, 0); }

/* musl's pthread_barrier_init stores one less than the count. A woken waiter does not read the barrier again, since it
 * may have been destroyed. */
int pthread_barrier_wait(pthread_barrier_t *barrier) {
    volatile int *generation = &barrier->_b_lock;
    if (barrier->_b_count++ < barrier->_b_limit) {
        for (int start = *generation; *generation == start && __threads_wait(barrier, WAIT_BARRIER, 0, 0);) continue;
        return 0;
    }
    barrier->_b_count = 0;
    ++*generation;
    __threads_wake(barrier, INT_MAX);
    return PTHREAD_BARRIER_SERIAL_THREAD;
}

int pthread_spin_lock(pthread_spinlock_t *lock) {
    while (pthread_spin_trylock(lock)) __ll2js_yield_thread();
    return 0;
}
