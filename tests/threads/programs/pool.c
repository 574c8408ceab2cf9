/* A library whose threads outlive its exports, call JavaScript, and fail in each way. */
#define _GNU_SOURCE
#include <pthread.h>
#include <semaphore.h>
#include <stdint.h>
#include <unistd.h>

int call_host(int value), lookup(int key);

static pthread_mutex_t mutexes[2] = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER};
static sem_t job_count;
static int job, total;

static intptr_t run_in_threads(void *(*function)(void *), int count, size_t stack_size) {
    pthread_t threads[count];
    pthread_attr_t attributes;
    intptr_t sum = 0;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_size);
    for (intptr_t i = 0; i < count; i++) {
        int error = pthread_create(&threads[i], &attributes, function, (void *)i);
        if (error) return -error;
    }
    for (int i = 0; i < count; i++) {
        void *result;
        pthread_join(threads[i], &result);
        sum += (intptr_t)result;
    }
    return sum;
}

static void *serve_jobs(void *argument) {
    for (;;) sem_wait(&job_count), total += job * job;
}

void submit(int value) {
    static pthread_t worker;
    if (!worker) sem_init(&job_count, 0, 0), pthread_create(&worker, 0, serve_jobs, 0);
    job = value;
    sem_post(&job_count);
}

int get_total(void) { return total; }

static void *add_one(void *index) { return (char *)index + 1; }
int sum_in_threads(int count) { return run_in_threads(add_one, count, 1 << 16); }

static void *call_host_in_thread(void *index) { return (void *)(intptr_t)call_host((intptr_t)index + 2); }
int call_host_in_threads(void) { return run_in_threads(call_host_in_thread, 2, 1 << 16); }

static void *look_up_twice(void *index) { return (void *)(intptr_t)lookup(lookup((intptr_t)index + 1)); }
int look_up_in_threads(void) { return run_in_threads(look_up_twice, 3, 1 << 16); }

static void *tick(void *argument) {
    for (int i = 0; i < 3; i++) usleep(1000);
    return (void *)(intptr_t)call_host(0);
}

/* JavaScript settles the promise only once the thread has called it. */
int await_beside_thread(void) {
    pthread_t thread;
    pthread_create(&thread, 0, tick, 0);
    int value = lookup(0);
    return pthread_join(thread, 0), value;
}

static void *lock_in_order(void *index) {
    pthread_setname_np(pthread_self(), index ? "right" : "left");
    pthread_mutex_lock(&mutexes[(intptr_t)index]);
    sched_yield();
    pthread_mutex_lock(&mutexes[!index]);
    return 0;
}
int cause_deadlock(void) { return run_in_threads(lock_in_order, 2, 1 << 16); }

static void *use_stack(void *argument) {
    volatile char bytes[100000];
    bytes[(intptr_t)argument] = 5;
    return (void *)(intptr_t)bytes[0];
}
int use_stack_in_thread(int stack_size) { return run_in_threads(use_stack, 1, stack_size); }
