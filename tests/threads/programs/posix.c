/* POSIX and C11 threads. The output does not depend on the schedule. */
#define _GNU_SOURCE
#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <threads.h>
#include <time.h>
#include <unistd.h>

enum { THREAD_COUNT = 4 };
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
static pthread_barrier_t barrier;
static sem_t semaphore;

static pthread_t start_thread(void *(*function)(void *), void *argument) {
    pthread_t thread;
    if (pthread_create(&thread, 0, function, argument)) abort();
    return thread;
}

static long join_thread(pthread_t thread) {
    void *result;
    if (pthread_join(thread, &result)) abort();
    return (long)result;
}

static long run_threads(void *(*function)(void *)) {
    pthread_t threads[THREAD_COUNT];
    long total = 0;
    for (long i = 0; i < THREAD_COUNT; i++) threads[i] = start_thread(function, (void *)i);
    for (int i = 0; i < THREAD_COUNT; i++) total += join_thread(threads[i]);
    return total;
}

static struct timespec get_deadline(int milliseconds) {
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    time.tv_nsec += milliseconds * 1000000;
    if (time.tv_nsec >= 1000000000) time.tv_sec++, time.tv_nsec -= 1000000000;
    return time;
}

static long counter;
static void *increment_counter(void *argument) {
    for (int i = 0; i < 200; i++) {
        pthread_mutex_lock(&mutex);
        long value = counter;
        if (i % 7 == 0) sched_yield();
        counter = value + 1;
        pthread_mutex_unlock(&mutex);
    }
    return argument;
}

static _Thread_local int own_number = 100;
static _Thread_local _Alignas(64) char own_text[40];
static int *number_addresses[THREAD_COUNT];
static pthread_key_t key;
static atomic_int destructor_total;
static void destroy_value(void *value) {
    sched_yield();
    destructor_total += (long)value;
}

/* Each kind of live value must survive a switch. */
static double sum_recursively(int depth, long long wide, float narrow) {
    char bytes[depth + 1];
    memset(bytes, depth, sizeof bytes);
    sched_yield();
    return depth ? sum_recursively(depth - 1, wide * 3, narrow / 2) + bytes[depth] + wide % 1001 + narrow : 0;
}

static void *use_own_state(void *argument) {
    long index = (long)argument;
    jmp_buf buffer;
    own_number += index;
    sprintf(own_text, "%ld", index);
    number_addresses[index] = &own_number;
    pthread_setspecific(key, (void *)(index + 1));
    errno = 0;
    if (index & 1) strtol("99999999999999999999", 0, 10);
    if (!setjmp(buffer)) sched_yield(), longjmp(buffer, 1);
    int is_own_errno = errno == (index & 1 ? ERANGE : 0);
    int is_serial = pthread_barrier_wait(&barrier) == PTHREAD_BARRIER_SERIAL_THREAD;
    int neighbor = *number_addresses[(index + 1) % THREAD_COUNT];
    pthread_barrier_wait(&barrier);
    if (!is_own_errno || atoi(own_text) != index || (uintptr_t)own_text % 64) abort();
    return (void *)(is_serial + neighbor * own_number + (long)sum_recursively(20, 1 + index, 1024));
}

/* A thread resumes in each case of a large switch, and after each of many calls in a row. */
#define MIX(n) (hash = hash * 31 + n, sched_yield(), hash ^= hash >> 7)
#define CASE(n) case n: for (unsigned local = hash % 3 + n; local >= n; local--) MIX(local); if (n % 3) break;
#define FIVE(macro, n) macro(n##1); macro(n##2); macro(n##3); macro(n##4); macro(n##5)
static void *interpret_opcodes(void *seed) {
    unsigned hash = (long)seed;
    for (int step = 0; step < 60; step++) {
        switch (hash % 47) {
            FIVE(CASE, 1); FIVE(CASE, 2); FIVE(CASE, 3); FIVE(CASE, 4);
        default: FIVE(MIX, 5); if (hash & 1) { FIVE(MIX, 6); } FIVE(MIX, 7);
        }
    }
    return (void *)(long)(hash % 100000);
}

static atomic_int turn;
static volatile int volatile_flag;
static atomic_flag spin_lock = ATOMIC_FLAG_INIT;
__attribute__((noinline)) static int get_turn(void) { return turn; }
static void *spin_for_turn(void *argument) {
    long index = THREAD_COUNT - 1 - (long)argument;
    while (turn < index) continue;
    while (atomic_flag_test_and_set(&spin_lock)) continue;
    turn++;
    usleep(100);
    atomic_flag_clear(&spin_lock);
    for (unsigned count = 0; get_turn() < THREAD_COUNT; count++) own_number += count;
    volatile_flag = 1;
    for (int is_done = 0; !is_done;) {
        pthread_mutex_lock(&mutex);
        is_done = counter < 0;
        pthread_mutex_unlock(&mutex);
    }
    return 0;
}

static void check_spinning(void) {
    pthread_t threads[THREAD_COUNT];
    for (long i = 0; i < THREAD_COUNT; i++) threads[i] = start_thread(spin_for_turn, (void *)i);
    while (!volatile_flag) continue;
    pthread_mutex_lock(&mutex), counter = -1, pthread_mutex_unlock(&mutex);
    for (int i = 0; i < THREAD_COUNT; i++) join_thread(threads[i]);
    printf("turns %d\n", turn);
}

static void *try_foreign_mutex(void *other) {
    struct timespec deadline = get_deadline(2);
    printf("foreign mutex %d", pthread_mutex_trylock(other) == EBUSY);
    printf(" %d", pthread_mutex_timedlock(other, &deadline) == ETIMEDOUT);
    printf(" %d\n", pthread_mutex_unlock(other) == EPERM);
    return 0;
}

static void *lock_and_end(void *other) {
    pthread_mutex_lock(other);
    sem_post(&semaphore);
    usleep(1000);
    return 0;
}

static void check_mutex_kinds(void) {
    pthread_mutexattr_t attributes;
    pthread_mutex_t other;
    pthread_mutexattr_init(&attributes);
    for (int type = PTHREAD_MUTEX_RECURSIVE; type <= PTHREAD_MUTEX_ERRORCHECK; type++) {
        pthread_mutexattr_settype(&attributes, type);
        pthread_mutex_init(&other, &attributes);
        pthread_mutex_lock(&other);
        int error = pthread_mutex_lock(&other);
        join_thread(start_thread(try_foreign_mutex, &other));
        printf("relock %d, unlock %d", error, pthread_mutex_unlock(&other));
        printf(" %d\n", pthread_mutex_unlock(&other));
    }
    pthread_mutexattr_setrobust(&attributes, PTHREAD_MUTEX_ROBUST);
    pthread_mutex_init(&other, &attributes);
    pthread_t owner = start_thread(lock_and_end, &other);
    sem_wait(&semaphore);
    printf("robust %d", pthread_mutex_lock(&other) == EOWNERDEAD);
    pthread_mutex_unlock(&other);
    printf(" %d\n", pthread_mutex_lock(&other) == ENOTRECOVERABLE);
    join_thread(owner);
}

static pthread_rwlock_t rwlock = PTHREAD_RWLOCK_INITIALIZER;
static pthread_once_t once = PTHREAD_ONCE_INIT;
static int initialization_count, left, right;
static void initialize_slowly(void) { usleep(500), initialization_count++; }
static void *read_and_write(void *argument) {
    pthread_once(&once, initialize_slowly);
    long mismatch_count = initialization_count != 1;
    for (int i = 0; i < 20; i++) {
        pthread_rwlock_wrlock(&rwlock), left++, sched_yield(), right++, pthread_rwlock_unlock(&rwlock);
        pthread_rwlock_rdlock(&rwlock), sched_yield(), mismatch_count += left != right, pthread_rwlock_unlock(&rwlock);
    }
    return (void *)mismatch_count;
}

static int pipe_ends[2];
static void report_cleanup(void *text) { printf("cleanup %s\n", (char *)text); }
static void unlock_mutex(void *argument) { pthread_mutex_unlock(&mutex); }
static void *wait_for_cancellation(void *kind) {
    char byte;
    pthread_cleanup_push(report_cleanup, kind);
    pthread_mutex_lock(&mutex);
    pthread_cleanup_push(unlock_mutex, 0);
    if (*(char *)kind == 'a') pthread_setcanceltype(PTHREAD_CANCEL_ASYNCHRONOUS, 0);
    sem_post(&semaphore);
    switch (*(char *)kind) {
    case 'c': for (;;) pthread_cond_wait(&condition, &mutex);
    case 's': sleep(100); break;
    case 'r': if (read(pipe_ends[0], &byte, 1)) abort(); break;
    case 't': for (;;) pthread_testcancel();
    case 'a': for (;;) volatile_flag++;
    case 'e': pthread_exit((void *)7);
    }
    pthread_cleanup_pop(0);
    pthread_cleanup_pop(0);
    return 0;
}

static void check_cancellation(void) {
    char *kinds[] = {"condition", "sleep", "read", "testcancel", "asynchronous", "exit"};
    for (int i = 0; i < 6; i++) {
        pthread_t thread = start_thread(wait_for_cancellation, kinds[i]);
        sem_wait(&semaphore);
        if (i < 5) pthread_cancel(thread);
        printf("result %ld\n", join_thread(thread));
    }
}

static void *write_lines(void *argument) {
    FILE *file = fdopen(pipe_ends[1], "w");
    for (int i = 0; i < 20000; i++) fprintf(file, "%d\n", i);
    return (void *)(long)fclose(file);
}

static FILE *shared_input;
static void *sum_lines(void *argument) {
    long total = 0;
    for (char line[20]; fgets(line, sizeof line, shared_input);) total += atoi(line);
    return (void *)total;
}

static void check_pipes(void) {
    struct pollfd entry = {.fd = pipe_ends[0], .events = POLLIN};
    printf("poll %d", poll(&entry, 1, 1));
    pthread_t writer = start_thread(write_lines, 0);
    printf(" %d\n", poll(&entry, 1, -1));
    shared_input = fdopen(pipe_ends[0], "r");
    printf("lines %ld\n", run_threads(sum_lines));
    join_thread(writer);
}

static void *print_in_parts(void *argument) {
    puts("whole line");
    flockfile(stdout);
    printf("whole"), sched_yield(), putchar(' '), usleep(100), puts("line");
    funlockfile(stdout);
    return 0;
}

static _Thread_local volatile sig_atomic_t handled_signal;
static void record_signal(int signal) { handled_signal = signal; }
static void *wait_for_signals(void *set) {
    int signal;
    sigwait(set, &signal);
    sem_post(&semaphore);
    while (!handled_signal) usleep(1000);
    return (void *)(long)(signal * 100 + handled_signal);
}

static void check_signals(void) {
    sigset_t set;
    sigemptyset(&set), sigaddset(&set, SIGUSR1);
    pthread_sigmask(SIG_BLOCK, &set, 0);
    signal(SIGUSR2, record_signal);
    pthread_t thread = start_thread(wait_for_signals, &set);
    usleep(1000);
    kill(getpid(), SIGUSR1);
    sem_wait(&semaphore);
    pthread_kill(thread, SIGUSR2);
    printf("signals %ld", join_thread(thread));
    printf(" %d\n", handled_signal);
}

static mtx_t c11_mutex;
static cnd_t c11_condition;
static int c11_value;
static int publish_value(void *argument) {
    mtx_lock(&c11_mutex), c11_value = 5, cnd_signal(&c11_condition), mtx_unlock(&c11_mutex);
    if (argument) thrd_exit(-2);
    return -3;
}

static void check_c11(void) {
    thrd_t threads[2];
    int results[2];
    struct timespec deadline = get_deadline(2);
    mtx_init(&c11_mutex, mtx_plain), cnd_init(&c11_condition);
    mtx_lock(&c11_mutex);
    printf("c11 %d", cnd_timedwait(&c11_condition, &c11_mutex, &deadline) == thrd_timedout);
    for (long i = 0; i < 2; i++) thrd_create(&threads[i], publish_value, (void *)i);
    while (!c11_value) cnd_wait(&c11_condition, &c11_mutex);
    mtx_unlock(&c11_mutex);
    for (int i = 0; i < 2; i++) thrd_join(threads[i], &results[i]);
    printf(" %d %d %d\n", c11_value, results[0], results[1]);
}

__attribute__((noinline)) static float divide_float(float value) { return sched_yield(), value / 3; }
__attribute__((noinline)) static double divide_double(double value) { return sched_yield(), value / 3; }
__attribute__((noinline)) static int64_t widen_value(int value) { return sched_yield(), (int64_t)value << 31; }

/* Results of each type arrive after a switch, while the earlier ones are live. */
static void *combine_results(void *index) {
    double sum = 0;
    for (int value = (long)index; value < 6; value++) {
        float first = divide_float(value);
        int64_t second = value & 1 ? widen_value(value) : 0;
        sum += first + divide_double(second) / 1024 + (second >> 30);
    }
    return (void *)(long)(sum * 10);
}

static pthread_t main_thread;
/* Its signature is not that of a start routine, as in many programs. */
static void outlive_main(void) { printf("main returned %ld\n", join_thread(main_thread)); }

int main(void) {
    sem_init(&semaphore, 0, 0);
    pthread_barrier_init(&barrier, 0, THREAD_COUNT);
    pthread_key_create(&key, destroy_value);
    if (pipe(pipe_ends)) abort();
    printf("indices %ld", run_threads(increment_counter));
    printf(", counter %ld\n", counter);
    printf("own state %ld", run_threads(use_own_state));
    printf(" %d %d\n", own_number, destructor_total);
    printf("opcodes %ld\n", run_threads(interpret_opcodes));
    printf("results %ld\n", run_threads(combine_results));
    check_spinning();
    check_mutex_kinds();
    printf("mismatches %ld\n", run_threads(read_and_write));
    check_cancellation();
    check_pipes();
    run_threads(print_in_parts);
    check_signals();
    check_c11();
    main_thread = pthread_self();
    pthread_detach(start_thread((void *(*)(void *))outlive_main, 0));
    pthread_exit((void *)9);
}
