/* pthread_once, and the guards of C++'s function-local statics. An initializer can block, so others wait for it. */
#include "thread.h"

#include <limits.h>

/* The Itanium ABI reserves the first byte of a guard for compiled code, which reads it. */
struct guard { u8 is_done, is_running; };

int __cxa_guard_acquire(struct guard *guard) {
    while (guard->is_running) __threads_wait(guard, WAIT_INITIALIZER, 0, 0);
    return guard->is_running = !guard->is_done;
}

void __cxa_guard_abort(struct guard *guard) {
    guard->is_running = 0;
    __threads_wake(guard, INT_MAX);
}

void __cxa_guard_release(struct guard *guard) {
    guard->is_done = 1;
    __cxa_guard_abort(guard);
}

static void leave_initializer(struct guard **guard) { __cxa_guard_abort(*guard); }

/* An initializer that throws or is cancelled runs again on the next call. */
int __pthread_once(pthread_once_t *control, void (*initialize)(void)) {
    if (((struct guard *)control)->is_done || !__cxa_guard_acquire((struct guard *)control)) return 0;
    __attribute__((cleanup(leave_initializer))) struct guard *guard = (struct guard *)control;
    initialize();
    guard->is_done = 1;
    return 0;
}
weak_alias(__pthread_once, pthread_once);
