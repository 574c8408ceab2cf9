/* Waiting for descriptors while other threads run. */
#include "thread.h"

/* The address that the waiters share. */
#define DESCRIPTORS (&__threads_poll_descriptors)

static int wake_ready_pollers(void) {
    int woken_count = 0, ready_count;
    for (struct thread *thread = __threads_find_waiter(DESCRIPTORS, 0), *next; thread; thread = next) {
        next = __threads_find_waiter(DESCRIPTORS, thread);
        if (__ll2js_poll(thread->poll_entries, thread->poll_count, 0, &ready_count) || ready_count)
            __threads_make_ready(thread, 0), woken_count++;
    }
    return woken_count;
}

/* Returns 0 if the host cannot wait for these descriptors, or if nothing could make one ready. */
static int wait_for_any_descriptor(double milliseconds) {
    u32 count = 0;
    for (struct thread *thread = 0; (thread = __threads_find_waiter(DESCRIPTORS, thread));) count += thread->poll_count;
    struct pollfd entries[count + 1], *end = entries;
    for (struct thread *thread = 0; (thread = __threads_find_waiter(DESCRIPTORS, thread)); end += thread->poll_count)
        memcpy(end, thread->poll_entries, thread->poll_count * sizeof *end);
    int ready_count;
    long result = __ll2js_convert_error(__ll2js_poll(entries, count, milliseconds, &ready_count));
    /* Together the waiters can have more entries than one call accepts. */
    if (result == -EINVAL) __ll2js_sleep(1);
    return result != -EDEADLK;
}

static int poll_descriptors(double milliseconds) {
    if (!__threads_find_waiter(DESCRIPTORS, 0)) return 0;
    return wake_ready_pollers() || !milliseconds || wait_for_any_descriptor(milliseconds);
}

int __threads_poll(struct pollfd *entries, u32 count, double milliseconds, int *ready_count) {
    __testcancel();
    if (milliseconds) {
        __threads_poll_descriptors = poll_descriptors;
        __threads_current->poll_entries = entries;
        __threads_current->poll_count = count;
        if (__threads_block(DESCRIPTORS, WAIT_DESCRIPTOR, milliseconds)) __testcancel();
    }
    return __ll2js_poll(entries, count, 0, ready_count);
}

int __threads_must_poll(int events) {
    __testcancel();
    return __threads_count > 1 && (events == POLLIN || __threads_has_pipes);
}
