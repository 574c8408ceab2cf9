/* Uses of threads. Each does `count` operations, and those that start with `many_` do them in as many threads. */
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <unistd.h>

#include "workloads.h"

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
static pthread_barrier_t barrier;
static sem_t semaphores[2];
static atomic_int total;
static int operation_count;

static unsigned run_threads(int thread_count, void *(*start)(void *)) {
    pthread_t *threads = malloc(thread_count * sizeof *threads);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 32 << 10);
    for (long index = 0; index < thread_count; index++)
        if (pthread_create(&threads[index], &attributes, start, (void *)index)) abort();
    for (int index = 0; index < thread_count; index++) pthread_join(threads[index], 0);
    free(threads);
    return total;
}

/* Defines the workload `name`, in which each of `thread_count` threads runs the statements that follow. */
#define WORKLOAD(name, thread_count, ...) \
    static void *start_##name(void *argument) { \
        long index = (long)argument; \
        __VA_ARGS__; \
        return 0; \
    } \
    static unsigned run_##name(int count) { \
        operation_count = count; \
        pthread_barrier_init(&barrier, 0, thread_count); \
        sem_init(&semaphores[0], 0, 1), sem_init(&semaphores[1], 0, 0); \
        return run_threads(thread_count, start_##name); \
    }
#define REPEAT for (int step = 0; step < operation_count; step++)

static void *increment_total(void *argument) { return total++, argument; }

static void wait_for_gate(void) {
    pthread_mutex_lock(&mutex);
    if (++total == operation_count) pthread_cond_broadcast(&condition);
    while (total < operation_count) pthread_cond_wait(&condition, &mutex);
    pthread_mutex_unlock(&mutex);
}

__attribute__((noinline)) static unsigned yield_at_depth(int depth) {
    if (depth) return yield_at_depth(depth - 1) * 3 ^ depth;
    REPEAT sched_yield();
    return 1;
}

static void yield_with_stream(void) {
    flockfile(stderr), sched_yield(), total++, funlockfile(stderr);
}

static void yield_with_rwlock(void) {
    static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
    pthread_rwlock_wrlock(&lock), sched_yield(), total++, pthread_rwlock_unlock(&lock);
}

static int pipe_ends[2];
__attribute__((constructor)) static void open_pipe(void) {
    if (pipe(pipe_ends)) abort();
}

WORKLOAD(create_and_join, 1, REPEAT run_threads(1, increment_total))
WORKLOAD(semaphore_switch, 2, REPEAT sem_wait(&semaphores[index]), total++, sem_post(&semaphores[!index]))
WORKLOAD(spinning_switch, 2, REPEAT { while (total % 2 != index) sched_yield(); total++; })
WORKLOAD(deep_switch, 2, total += yield_at_depth(500))
WORKLOAD(mutex, 4, REPEAT pthread_mutex_lock(&mutex), total++, pthread_mutex_unlock(&mutex))
WORKLOAD(pipe, 2, char byte = 1; REPEAT total += index ? read(pipe_ends[0], &byte, 1) : write(pipe_ends[1], &byte, 1))
WORKLOAD(many_at_barrier, count, pthread_barrier_wait(&barrier), total++)
WORKLOAD(many_at_condition, count, wait_for_gate())
WORKLOAD(many_at_stream, count, yield_with_stream())
WORKLOAD(many_at_rwlock, count, yield_with_rwlock())
WORKLOAD(many_sleeping, count, usleep(index * 7 % 1000), total++)

#define ENTRY(name) {#name, run_##name}
const struct workload workloads[] = {
    ENTRY(create_and_join), ENTRY(semaphore_switch), ENTRY(spinning_switch), ENTRY(deep_switch), ENTRY(mutex),
    ENTRY(pipe), ENTRY(many_at_barrier), ENTRY(many_at_condition), ENTRY(many_at_stream), ENTRY(many_at_rwlock),
    ENTRY(many_sleeping), {0}};
