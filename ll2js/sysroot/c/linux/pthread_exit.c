/* pthread_exit of the only thread runs its cleanup handlers and key destructors, and then ends the program. */
#include <stdlib.h>

#include "pthread_impl.h"

/* musl's pthread_key_create.c defines this in a program that has keys. */
weak void __pthread_tsd_run_dtors(void);

static struct __ptcb *cleanup_handlers;

void _pthread_cleanup_push(struct __ptcb *handler, void (*function)(void *), void *argument) {
    *handler = (struct __ptcb){function, argument, cleanup_handlers};
    cleanup_handlers = handler;
}

void _pthread_cleanup_pop(struct __ptcb *handler, int should_run) {
    cleanup_handlers = handler->__next;
    if (should_run) handler->__f(handler->__x);
}

_Noreturn void __pthread_exit([[maybe_unused]] void *result) {
    while (cleanup_handlers) _pthread_cleanup_pop(cleanup_handlers, 1);
    if (__pthread_tsd_run_dtors) __pthread_tsd_run_dtors();
    exit(0);
}
weak_alias(__pthread_exit, pthread_exit);
