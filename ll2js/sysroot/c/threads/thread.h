/* The interface of the scheduler. Threads are cooperative: one runs until it blocks or yields, so no other operation of
 * the library needs a lock. */
#ifndef LL2JS_THREAD_H
#define LL2JS_THREAD_H

#include "linux/linux.h"

#include <math.h>
#include <poll.h>

#include "pthread_impl.h"

/* What a thread waits for. runtime_js/threads.js describes each, in this order. */
enum wait_reason {
    WAIT_JOIN, WAIT_MUTEX, WAIT_RWLOCK, WAIT_STREAM, WAIT_CONDITION, WAIT_BARRIER, WAIT_SEMAPHORE, WAIT_INITIALIZER,
    WAIT_FUTEX, WAIT_DESCRIPTOR, WAIT_SIGNAL, WAIT_SLEEP, WAIT_OTHER_THREADS, WAIT_PROMISE
};
enum thread_state { THREAD_RUNNING, THREAD_READY, THREAD_WAITING };
enum clock_kind { REAL_CLOCK, LOGICAL_CLOCK, CLOCK_KIND_COUNT };

/* A node of a heap in timers.c. `slot` is the pointer to it, or null if it is in no heap. */
struct timer {
    double deadline, sequence_number;
    struct thread *thread;
    struct timer *left, *right, **slot;
};

/* musl's part has the ring of live threads, the keys, the cancellation state, the cleanup handlers and the stack. */
struct thread {
    struct pthread base;
    enum thread_state state;
    /* In the ready queue or a wait queue. */
    struct thread *queue_previous, *queue_next;

    const volatile void *wait_address;
    enum wait_reason wait_reason;
    int wait_result;
    struct timer timers[CLOCK_KIND_COUNT];
    struct pollfd *poll_entries;
    u32 poll_count;

    /* Whether the thread is running the scheduler on the engine's stack, so that it cannot be resumed from there. */
    _Bool is_scheduling;
    _Bool is_c11, is_exiting, has_ended, has_received_mutex, waits_to_write;
    void *(*start)(void *);
    void *argument;
    int thread_local_offset, locked_stream_count;
    /* The C++ runtime's state, while another thread runs. */
    struct exception_state {
        struct { void *caught; unsigned uncaught_count; } globals;
        unsigned depth;
        void *in_flight;
    } exceptions;

    u64 signal_mask;
    /* The signals that were sent to this thread alone, and how many of each. */
    u64 directed_signals;
    u8 directed_signal_counts[_NSIG];
    char name[16];
};

extern struct thread *__threads_current, *__threads_main;
/* The threads in the ring. The main thread never leaves it. */
extern int __threads_count;
/* The threads that wait for a robust mutex. A thread that ends wakes them if it is the owner. */
extern int __threads_robust_waiter_count;
/* Whether a thread has ever ended while it held the lock of a stream. */
extern _Bool __threads_has_abandoned_streams;
extern struct timer *__threads_timer_heaps[CLOCK_KIND_COUNT];

#define CURRENT_ID (__threads_current->base.tid)
#define HAS_TIMERS (__threads_timer_heaps[REAL_CLOCK] != 0)
#define NEXT_THREAD(previous) ((struct thread *)(previous)->base.next)
#define MUTEX_OWNER(mutex) (mutex)->__u.__vi[1]
#define RWLOCK_WRITER(lock) (lock)->__u.__vi[1]

/* Runs other threads until `address` is woken or `milliseconds`, which may be infinite, have passed. Returns 0,
 * ETIMEDOUT, or EAGAIN if the thread was interrupted. It delivers no signal. */
int __threads_block(const volatile void *address, enum wait_reason reason, double milliseconds);
/* As __threads_block, until `deadline` on `clock` unless it is null. It delivers signals, and can also return EINTR and
 * EINVAL. */
int __threads_wait(const volatile void *address, enum wait_reason reason, clockid_t clock,
                   const struct timespec *deadline);
/* Makes the first `count` waiters of `address` ready, and returns how many there were. */
int __threads_wake(const volatile void *address, int count);
/* Returns the waiter of `address` that follows `previous`, or the first one if `previous` is null. */
struct thread *__threads_find_waiter(const volatile void *address, struct thread *previous);
/* Removes `thread` from its queues, and appends it to the ready queue with `wait_result`. */
void __threads_make_ready(struct thread *thread, int wait_result);
/* Ends the wait of `thread` with EAGAIN, if it is in one that can be interrupted. */
void __threads_interrupt(struct thread *thread);
void __ll2js_yield_thread(void), __ll2js_poll_threads(void);

void __threads_start_timer(struct thread *thread, double milliseconds), __threads_stop_timer(struct thread *thread);
/* Expires at most one timer. Returns the milliseconds until the next one expires, which are 0 if one did. */
double __threads_expire_timer(void);

/* Runs the destructors of the current thread's objects and keys. */
void __threads_run_destructors(void);
/* Records that `thread` has ended, and wakes the threads that wait for that. */
void __threads_mark_ended(struct thread *thread);
void __threads_free_ended(void);
int __threads_is_alive(int id);
/* Acts on a pending cancellation. */
void __testcancel(void);

/* descriptors.c sets this. It wakes the threads whose descriptors are ready, waiting up to `milliseconds` for one, and
 * returns 0 if it could not wait. */
extern int (*__threads_poll_descriptors)(double milliseconds);
/* Set once the program has a pipe of its own, which only another thread can drain. */
extern _Bool __threads_has_pipes;
/* As __ll2js_poll, but other threads run while it waits. */
int __threads_poll(struct pollfd *entries, u32 count, double milliseconds, int *ready_count);
/* Whether a transfer for the poll `events` must wait for its descriptor, so that other threads can run. */
int __threads_must_poll(int events);

/* Linux's system call. `other_value` is its last argument. */
long __threads_futex(const int *word, int operation, int value, const struct timespec *timeout, int other_value);

/* Interrupts a waiting thread that can take `signal`, which was sent to the process. */
void __threads_announce_signal(int signal);
/* Sends `signal` to `thread` alone. Returns 0 or a negated errno. */
long __threads_direct_signal(struct thread *thread, int signal);
/* Removes a signal in `mask` that was sent to the current thread, and returns it, or 0. */
int __threads_take_directed_signal(u64 mask);
/* Whether the current thread has a signal to deliver. */
int __threads_has_signal(void);

#endif
