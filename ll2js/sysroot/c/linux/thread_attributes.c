/* The parts of POSIX threads that are the same with one thread and with several. */
#include "linux.h"

#include <limits.h>
#include <pthread.h>
#include <semaphore.h>

int pthread_getcpuclockid([[maybe_unused]] pthread_t thread, clockid_t *clock) {
    *clock = CLOCK_THREAD_CPUTIME_ID;
    return 0;
}

/* Every thread has the default policy. */
int pthread_getschedparam([[maybe_unused]] pthread_t thread, int *restrict policy,
                          struct sched_param *restrict parameters) {
    *policy = SCHED_OTHER;
    parameters->sched_priority = 0;
    return 0;
}

/* Atomic operations are plain loads and stores, so nothing in a shared mapping can exclude another process. */
static int check_process_shared(int value) {
    return value == PTHREAD_PROCESS_PRIVATE ? 0 : value == PTHREAD_PROCESS_SHARED ? ENOTSUP : EINVAL;
}
int pthread_mutexattr_setpshared([[maybe_unused]] pthread_mutexattr_t *attributes, int value) {
    return check_process_shared(value);
}
int pthread_condattr_setpshared([[maybe_unused]] pthread_condattr_t *attributes, int value) {
    return check_process_shared(value);
}
int pthread_rwlockattr_setpshared([[maybe_unused]] pthread_rwlockattr_t *attributes, int value) {
    return check_process_shared(value);
}
int pthread_barrierattr_setpshared([[maybe_unused]] pthread_barrierattr_t *attributes, int value) {
    return check_process_shared(value);
}

int sem_init(sem_t *semaphore, int is_shared, unsigned value) {
    enum { PRIVATE_FUTEX = 128 };
    if (is_shared || value > SEM_VALUE_MAX) return __syscall_ret(is_shared ? -ENOSYS : -EINVAL);
    semaphore->__val[0] = value, semaphore->__val[1] = 0, semaphore->__val[2] = PRIVATE_FUTEX;
    return 0;
}

sem_t *sem_open([[maybe_unused]] const char *name, [[maybe_unused]] int flags, ...) {
    return errno = ENOSYS, SEM_FAILED;
}
int sem_close([[maybe_unused]] sem_t *semaphore) { return __syscall_ret(-EINVAL); }
