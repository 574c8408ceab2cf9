/* Creating, ending, joining and detaching threads. One allocation holds a thread's keys, its thread-local variables,
 * which include its descriptor, and its stack. */
#include "thread.h"
#include "linux/host_process.h"

#include <limits.h>
#include <stdlib.h>

/* Memory is not virtual, so once the stacks exceed their budget, one of up to the default size gets the reduced one. */
enum { MAX_STACK_BUDGET = 64 << 20 };

/* The translator fills this in: the main thread's variables, and their initial values. */
struct thread_locals { char *block; const char *image; u32 size, alignment; } __ll2js_thread_locals;

/* This is what musl's __pthread_self() addresses. */
_Thread_local struct thread main_descriptor __asm__("__ll2js_thread") = {
    .base = {.tid = 1, .detach_state = DT_JOINABLE, .locale = &__libc.global_locale}};

u32 __ll2js_get_thread_stack_size(int is_reduced);
void __ll2js_initialize_threads(void), __ll2js_register_thread(struct thread *thread), __ll2js_end_thread(void);

/* musl's pthread_key_create.c defines these in a program that has keys. */
weak void __pthread_tsd_run_dtors(void);
extern weak volatile size_t __pthread_tsd_size;
extern weak void *__pthread_tsd_main[];

/* No personality routine is ever run. This one keeps a C program from linking the unwinder's interface. */
weak void __gcc_personality_v0(void) {}

_Bool __threads_has_abandoned_streams;
static int last_id = 1;
static size_t total_stack_size;
/* The detached threads that have ended, linked through `base.next`. None can free the stack that it runs on. */
static struct thread *ended_threads;

__attribute__((constructor(0))) static void initialize_main_thread(void) {
    struct thread *self = __threads_current = __threads_main = &main_descriptor;
    self->base.self = self->base.prev = self->base.next = &self->base;
    self->base.tsd = __pthread_tsd_main;
    self->base.stack = (void *)(uintptr_t)STACK_POINTER;
    self->base.stack_size = STACK_POINTER - STACK_LIMIT;
    self->base.guard_size = __default_guardsize;
    __ll2js_initialize_threads();
    __default_stacksize = __ll2js_get_thread_stack_size(0);
}

static size_t reduce_stack_size(size_t size) {
    size_t reduced_size = __ll2js_get_thread_stack_size(1);
    return size <= __default_stacksize && size > reduced_size ? reduced_size : size;
}

static int exceeds_stack_budget(size_t size) {
    size_t budget = __ll2js_get_memory_layout(HOST_MEMORY_LIMIT) / 4;
    return total_stack_size + size > (budget < MAX_STACK_BUDGET ? budget : MAX_STACK_BUDGET);
}

/* Returns a thread with its variables initialized and `stack_size` bytes of stack, or null. */
static struct thread *allocate_thread(size_t stack_size) {
    const struct thread_locals *locals = &__ll2js_thread_locals;
    size_t keys_size = &__pthread_tsd_size ? __pthread_tsd_size : 0;
    char *memory = stack_size < INT32_MAX ? malloc(keys_size + locals->alignment + locals->size + stack_size) : 0;
    if (!memory) return 0;
    char *block = __builtin_align_up(memory + keys_size, locals->alignment);
    memset(memory, 0, keys_size);
    memcpy(block, locals->image, locals->size);
    struct thread *thread = (struct thread *)(block + (ADDRESS(__threads_main) - ADDRESS(locals->block)));
    thread->thread_local_offset = ADDRESS(block) - ADDRESS(locals->block);
    thread->base.tsd = (void **)memory;
    thread->base.map_base = (unsigned char *)memory;
    thread->base.stack = block + locals->size + stack_size;
    total_stack_size += thread->base.map_size = thread->base.stack_size = stack_size;
    return thread;
}

static void free_thread(struct thread *thread) {
    total_stack_size -= thread->base.map_size;
    free(thread->base.map_base);
}

void __threads_free_ended(void) {
    for (struct thread *thread; (thread = ended_threads); free_thread(thread)) ended_threads = NEXT_THREAD(thread);
}

static struct thread *allocate_with_stack(size_t size) {
    __threads_free_ended();
    struct thread *thread = allocate_thread(exceeds_stack_budget(size) ? reduce_stack_size(size) : size);
    if (thread) return thread;
    /* Natively, the threads that are ready might have ended by now. */
    __ll2js_yield_thread();
    __threads_free_ended();
    return allocate_thread(reduce_stack_size(size));
}

int __pthread_create(pthread_t *restrict result, const pthread_attr_t *restrict attributes, void *(*start)(void *),
                     void *restrict argument) {
    pthread_attr_t settings = {._a_stacksize = __default_stacksize, ._a_guardsize = __default_guardsize};
    if (attributes && attributes != __ATTRP_C11_THREAD) settings = *attributes;
    struct thread *thread = allocate_with_stack(settings._a_stackaddr ? 0 : (settings._a_stacksize + 15) & -16);
    if (!thread) return EAGAIN;
    struct pthread *base = &thread->base;
    if (settings._a_stackaddr) {
        base->stack = (void *)(settings._a_stackaddr & -16);
        base->stack_size = settings._a_stacksize - (settings._a_stackaddr & 15);
    }
    base->self = base;
    base->tid = ++last_id;
    base->guard_size = settings._a_guardsize;
    base->detach_state = settings._a_detach ? DT_DETACHED : DT_JOINABLE;
    base->next = &__threads_main->base;
    base->prev = base->next->prev;
    base->prev->next = base->next->prev = base;
    thread->is_c11 = attributes == __ATTRP_C11_THREAD;
    thread->start = start;
    thread->argument = argument;
    thread->signal_mask = __threads_current->signal_mask;
    memcpy(thread->name, __threads_current->name, sizeof thread->name);
    __threads_count++;
    __ll2js_register_thread(thread);
    __threads_make_ready(thread, 0);
    *result = base;
    return 0;
}
weak_alias(__pthread_create, pthread_create);

int __ll2js_has_threads(void) { return 1; }
pthread_t __ll2js_get_main_thread(void) { return &__threads_main->base; }

void __threads_run_destructors(void) {
    __ll2js_end_thread();
    if (__pthread_tsd_run_dtors) __pthread_tsd_run_dtors();
}

static void release_detached_thread(struct thread *thread) {
    if (thread == __threads_main) return;
    thread->base.next = (struct pthread *)ended_threads;
    ended_threads = thread;
}

/* Interrupts the threads that may be waiting for a lock that `owner` holds. */
static void interrupt_lock_waiters(struct thread *owner) {
    struct thread *other = __threads_main;
    do
        if (other->wait_reason == WAIT_STREAM ||
            (other->wait_reason == WAIT_MUTEX && other->state == THREAD_WAITING &&
             MUTEX_OWNER((pthread_mutex_t *)other->wait_address) == owner->base.tid))
            __threads_interrupt(other);
    while ((other = NEXT_THREAD(other)) != __threads_main);
}

void __threads_mark_ended(struct thread *thread) {
    thread->has_ended = 1;
    if (thread != __threads_main) {
        thread->base.prev->next = thread->base.next;
        thread->base.next->prev = thread->base.prev;
        if (--__threads_count == 1) __threads_wake(&__threads_count, 1);
    }
    __threads_wake(&thread->base.tid, INT_MAX);
    if (thread->locked_stream_count) __threads_has_abandoned_streams = 1;
    if (thread->locked_stream_count || __threads_robust_waiter_count) interrupt_lock_waiters(thread);
    if (thread->base.detach_state == DT_DETACHED) release_detached_thread(thread);
}

int __threads_is_alive(int id) {
    struct thread *thread = __threads_main;
    do
        if (thread->base.tid == id) return !thread->has_ended;
    while ((thread = NEXT_THREAD(thread)) != __threads_main);
    return 0;
}

/* This also runs when pthread_exit or an exception unwinds the start routine. */
static void finish_thread(struct thread **self) {
    if (!(*self)->is_exiting) UNCAUGHT_HANDLER(THROWN_EXCEPTION);
    __threads_run_destructors();
    __threads_mark_ended(*self);
}

/* The runtime calls this on the stack of a new thread. */
void __ll2js_start_thread(void) {
    __attribute__((cleanup(finish_thread))) struct thread *self = __threads_current;
    if (self->is_c11) self->base.result = (void *)(intptr_t)((int (*)(void *))(void *)self->start)(self->argument);
    else self->base.result = self->start(self->argument);
    self->is_exiting = self->base.canceldisable = 1;
}

int pthread_clockjoin_np(pthread_t handle, void **result, clockid_t clock, const struct timespec *deadline) {
    struct thread *thread = (struct thread *)handle;
    if (thread == __threads_current) return EDEADLK;
    if (handle->detach_state == DT_DETACHED) return EINVAL;
    while (!thread->has_ended) {
        __testcancel();
        int error = __threads_wait(&handle->tid, WAIT_JOIN, clock, deadline);
        if (error == ETIMEDOUT || error == EINVAL) return error;
    }
    if (result) *result = handle->result;
    release_detached_thread(thread);
    __threads_free_ended();
    return 0;
}

int __pthread_join(pthread_t thread, void **result) { return pthread_clockjoin_np(thread, result, 0, 0); }
weak_alias(__pthread_join, pthread_join);

int pthread_timedjoin_np(pthread_t thread, void **result, const struct timespec *deadline) {
    return pthread_clockjoin_np(thread, result, CLOCK_REALTIME, deadline);
}

int pthread_tryjoin_np(pthread_t thread, void **result) {
    if (!((struct thread *)thread)->has_ended) __ll2js_yield_thread();
    return ((struct thread *)thread)->has_ended ? __pthread_join(thread, result) : EBUSY;
}

int pthread_detach(pthread_t thread) {
    if (thread->detach_state == DT_DETACHED) return EINVAL;
    thread->detach_state = DT_DETACHED;
    if (((struct thread *)thread)->has_ended) release_detached_thread((struct thread *)thread);
    return 0;
}
weak_alias(pthread_detach, thrd_detach);

int pthread_getattr_np(pthread_t thread, pthread_attr_t *attributes) {
    *attributes = (pthread_attr_t){0};
    attributes->_a_detach = thread->detach_state == DT_DETACHED;
    attributes->_a_guardsize = thread->guard_size;
    attributes->_a_stackaddr = (uintptr_t)thread->stack;
    attributes->_a_stacksize = thread->stack_size;
    return 0;
}

int pthread_setname_np(pthread_t handle, const char *name) {
    struct thread *thread = (struct thread *)handle;
    if (strlen(name) >= sizeof thread->name) return ERANGE;
    strcpy(thread->name, name);
    return 0;
}

int pthread_getname_np(pthread_t handle, char *name, size_t size) {
    struct thread *thread = (struct thread *)handle;
    if (size < sizeof thread->name) return ERANGE;
    strcpy(name, thread->name);
    return 0;
}

pid_t gettid(void) { return __ll2js_identity(0) + CURRENT_ID - 1; }
