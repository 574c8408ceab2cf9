/* The scheduler: a FIFO ready queue, and wait queues by address.
 *
 * A thread blocks by unwinding its frames into the runtime, which resumes them later. The main thread never unwinds, so
 * a call from JavaScript stays synchronous: it runs the other threads on top of its own frames until it is ready again.
 * So does a thread that has JavaScript frames on its stack.
 */
#include "thread.h"
#include "linux/timeouts.h"

#include <limits.h>

/* These are in runtime_js/threads.js. */
void __ll2js_suspend_thread(void);
int __ll2js_run_thread(struct thread *thread, u32 stack_top, u32 stack_size);
int __ll2js_await_threads(double milliseconds);
void __ll2js_describe_wait(int id, const char *name, int reason, u32 address, int owner_id);
_Noreturn void __ll2js_trap_deadlock(void);

/* The C++ runtime defines these, if the program has it. */
weak void *__cxa_get_globals_fast(void);
extern weak unsigned __ll2js_cxx_depth;
extern weak void *__ll2js_cxx_in_flight;

/* signal.c and cancel.c override these. */
weak void __ll2js_collect_signals(void) {}
weak int __threads_has_signal(void) { return 0; }
weak void __testcancel(void) {}

enum {
    WAIT_QUEUE_COUNT = 251,
    /* Threads that keep waking each other must not starve a timer or a descriptor. */
    SWITCHES_PER_EVENT_CHECK = 64,
    POLLS_PER_YIELD = 32,
    /* JavaScript cannot wait for a promise and a descriptor at once. */
    AWAIT_SLICE_MILLISECONDS = 10,
};

struct queue { struct thread *first, *last; };

struct thread *__threads_current, *__threads_main;
int __threads_count = 1, __threads_robust_waiter_count;
int (*__threads_poll_descriptors)(double milliseconds);
_Bool __threads_has_pipes;
/* The translator adds this to the address of each thread-local variable. */
int __ll2js_thread_local_offset;

static struct queue ready_queue, wait_queues[WAIT_QUEUE_COUNT];
static int promise_waiter_count;
static unsigned switch_count, poll_count;

static void append_thread(struct queue *queue, struct thread *thread) {
    thread->queue_previous = queue->last;
    thread->queue_next = 0;
    *(queue->last ? &queue->last->queue_next : &queue->first) = thread;
    queue->last = thread;
}

static void remove_thread(struct queue *queue, struct thread *thread) {
    struct thread *previous = thread->queue_previous, *next = thread->queue_next;
    *(previous ? &previous->queue_next : &queue->first) = next;
    *(next ? &next->queue_previous : &queue->last) = previous;
}

static struct queue *get_wait_queue(const volatile void *address) {
    return &wait_queues[ADDRESS(address) % WAIT_QUEUE_COUNT];
}

/* An error that JavaScript throws can leave a thread in a queue, so each transition starts with this. */
static void make_running(struct thread *thread) {
    if (thread->state == THREAD_READY) remove_thread(&ready_queue, thread);
    if (thread->state == THREAD_WAITING) remove_thread(get_wait_queue(thread->wait_address), thread);
    if (thread->timers[REAL_CLOCK].slot) __threads_stop_timer(thread);
    thread->state = THREAD_RUNNING;
}

static void make_waiting(struct thread *thread, const volatile void *address, enum wait_reason reason) {
    make_running(thread);
    thread->state = THREAD_WAITING;
    thread->wait_address = address;
    thread->wait_reason = reason;
    append_thread(get_wait_queue(address), thread);
}

void __threads_make_ready(struct thread *thread, int wait_result) {
    make_running(thread);
    thread->state = THREAD_READY;
    thread->wait_result = wait_result;
    append_thread(&ready_queue, thread);
}

void __threads_interrupt(struct thread *thread) {
    if (thread->state == THREAD_WAITING && thread->wait_reason != WAIT_PROMISE) __threads_make_ready(thread, EAGAIN);
}

struct thread *__threads_find_waiter(const volatile void *address, struct thread *previous) {
    struct thread *thread = previous ? previous->queue_next : get_wait_queue(address)->first;
    while (thread && thread->wait_address != address) thread = thread->queue_next;
    return thread;
}

int __threads_wake(const volatile void *address, int count) {
    int woken_count = 0;
    for (struct thread *thread; woken_count < count && (thread = __threads_find_waiter(address, 0)); woken_count++)
        __threads_make_ready(thread, 0);
    return woken_count;
}

/* Returns the first ready thread that `self` can run, which may be itself. */
static struct thread *find_ready_thread(struct thread *self) {
    struct thread *thread = ready_queue.first;
    while (thread && thread != self && thread->is_scheduling) thread = thread->queue_next;
    return thread;
}

static int get_awaited_owner(const struct thread *thread) {
    switch (thread->wait_reason) {
    case WAIT_MUTEX: return MUTEX_OWNER((pthread_mutex_t *)thread->wait_address);
    case WAIT_RWLOCK: return RWLOCK_WRITER((pthread_rwlock_t *)thread->wait_address);
    case WAIT_JOIN: case WAIT_STREAM: return *(const volatile int *)thread->wait_address;
    default: return 0;
    }
}

_Noreturn static void trap_deadlock(void) {
    struct thread *thread = __threads_main;
    do {
        int reason = thread->state == THREAD_WAITING ? (int)thread->wait_reason : -1;
        __ll2js_describe_wait(thread->base.tid, thread->name, reason, ADDRESS(thread->wait_address),
                              reason < 0 ? 0 : get_awaited_owner(thread));
    } while ((thread = NEXT_THREAD(thread)) != __threads_main);
    make_running(__threads_current);
    __ll2js_trap_deadlock();
}

/* Makes threads ready for signals, timers, descriptors and promises. If none is ready, it waits for one of those. */
static void process_events(struct thread *self, int may_await) {
    __ll2js_collect_signals();
    double timeout = __threads_expire_timer();
    timeout = find_ready_thread(self) ? 0 : __ll2js_limit_wait(timeout);
    if (promise_waiter_count && may_await) {
        int is_sliced = __threads_poll_descriptors && timeout > AWAIT_SLICE_MILLISECONDS;
        if (__ll2js_await_threads(is_sliced ? AWAIT_SLICE_MILLISECONDS : timeout)) timeout = 0;
        /* A call from JavaScript in the meantime has replaced the wait. */
        if (self->state == THREAD_RUNNING) self->wait_result = EAGAIN;
    }
    if (__threads_poll_descriptors && __threads_poll_descriptors(timeout)) return;
    if (timeout == INFINITY) trap_deadlock();
    if (timeout) __ll2js_sleep(timeout);
}

static void switch_to(struct thread *thread) {
    struct exception_state *saved = &__threads_current->exceptions, *restored = &thread->exceptions;
    if (__cxa_get_globals_fast) {
        __typeof__(saved->globals) *globals = __cxa_get_globals_fast();
        saved->globals = *globals, *globals = restored->globals;
    }
    if (&__ll2js_cxx_depth) {
        saved->depth = __ll2js_cxx_depth, __ll2js_cxx_depth = restored->depth;
        saved->in_flight = __ll2js_cxx_in_flight, __ll2js_cxx_in_flight = restored->in_flight;
    }
    __threads_current = thread;
    /* The mask changes nothing, and proves the alignment of the accesses to thread-local variables. */
    __ll2js_thread_local_offset = thread->thread_local_offset & -16;
    poll_count = 0;
}

/* Runs other threads until it is the turn of `self`. With `may_await`, the whole call into C can be suspended. */
__attribute__((noinline)) static void run_other_threads(struct thread *self, int may_await) {
    while (self->state != THREAD_RUNNING) {
        struct thread *next = find_ready_thread(self);
        if (!next || !(++switch_count % SWITCHES_PER_EVENT_CHECK)) {
            process_events(self, may_await);
            continue;
        }
        make_running(next);
        if (next == self) break;
        self->is_scheduling = 1;
        switch_to(next);
        if (__ll2js_run_thread(next, ADDRESS(next->base.stack), next->base.stack_size)) {
            make_waiting(next, next, WAIT_PROMISE);
            promise_waiter_count++;
        }
        switch_to(self);
        self->is_scheduling = 0;
    }
}

static void reschedule(struct thread *self) {
    if (self != __threads_main) __ll2js_suspend_thread();
    if (self->state != THREAD_RUNNING) run_other_threads(self, 1);
}

int __threads_block(const volatile void *address, enum wait_reason reason, double milliseconds) {
    struct thread *self = __threads_current;
    if (__threads_has_signal()) return EAGAIN;
    make_waiting(self, address, reason);
    if (milliseconds < INFINITY) __threads_start_timer(self, milliseconds);
    reschedule(self);
    return self->wait_result;
}

int __threads_wait(const volatile void *address, enum wait_reason reason, clockid_t clock,
                   const struct timespec *deadline) {
    double milliseconds = INFINITY;
    if (deadline) {
        if ((unsigned long)deadline->tv_nsec >= NANOSECONDS_PER_SECOND || (u32)clock > CLOCK_MONOTONIC) return EINVAL;
        milliseconds = to_milliseconds(deadline) - __ll2js_get_milliseconds(clock);
        /* Rounding hides the time since the caller read the clock from the order of the timers. */
        milliseconds = milliseconds > 0 ? __builtin_ceil(milliseconds) : 0;
    }
    int result = __threads_block(address, reason, milliseconds);
    if (result != EAGAIN) return result;
    if (__threads_current->base.cancelasync && reason != WAIT_CONDITION) __testcancel();
    return -__ll2js_check_signals(1) ?: EAGAIN;
}

/* Puts `self` at the end of the ready queue, after the threads whose events have occurred. */
static void requeue_thread(struct thread *self, int may_await) {
    __threads_make_ready(self, EAGAIN);
    process_events(self, may_await);
    __threads_make_ready(self, EAGAIN);
    poll_count = 0;
}

/* The translator calls this in a loop that does nothing but read an atomic or volatile value. */
void __ll2js_yield_thread(void) {
    struct thread *self = __threads_current;
    if (__threads_count == 1) return;
    requeue_thread(self, self == __threads_main);
    /* Only the main thread can wait for the promises of others, so it must get its turn. */
    if (ready_queue.first == self && !promise_waiter_count) make_running(self);
    else reschedule(self);
    if (self->base.cancelasync) __testcancel();
    if (__threads_has_signal()) __ll2js_check_signals(0);
}

/* The translator calls this every few iterations of any other loop that may be waiting for a thread. The clock is read
 * at growing intervals, which bounds both its cost in a short loop and the delay of a timer in a long one. */
void __ll2js_poll_threads(void) {
    poll_count++;
    int reads_clock = HAS_TIMERS && !(poll_count & (poll_count - 1));
    if (poll_count >= POLLS_PER_YIELD || (reads_clock && !__threads_expire_timer())) __ll2js_yield_thread();
}

/* The runtime calls this before a call into C, and while the main thread awaits a promise. Each ready thread gets one
 * turn. Returns the milliseconds after which one may be ready again. */
double __ll2js_resume_threads(void) {
    /* The ABI slots of abi.py that may already hold the arguments of the call. */
    enum { ARGUMENTS_START = 1088, ARGUMENTS_SIZE = 512 };
    struct thread *self = __threads_current;
    char arguments[ARGUMENTS_SIZE];
    if (__threads_count == 1) return INFINITY;
    requeue_thread(self, 0);
    if (ready_queue.first == self) {
        make_running(self);
    } else {
        memcpy(arguments, (void *)ARGUMENTS_START, ARGUMENTS_SIZE);
        run_other_threads(self, 0);
        memcpy((void *)ARGUMENTS_START, arguments, ARGUMENTS_SIZE);
    }
    double timeout = __threads_expire_timer();
    if (ready_queue.first) return 0;
    return __threads_poll_descriptors && timeout > AWAIT_SLICE_MILLISECONDS ? AWAIT_SLICE_MILLISECONDS : timeout;
}

/* The runtime calls this when the promise that `thread` waits for has settled. */
void __ll2js_wake_thread(struct thread *thread) {
    promise_waiter_count--;
    __threads_make_ready(thread, 0);
}

/* The runtime calls this when an error ends the current thread, and is about to pass through `host`, which ran it. */
void __ll2js_abandon_thread(struct thread *host) {
    struct thread *thread = __threads_current;
    host = host ?: __threads_main;
    make_running(thread);
    make_running(host);
    switch_to(host);
    host->is_scheduling = 0;
    thread->base.result = PTHREAD_CANCELED;
    __threads_mark_ended(thread);
}
