/* pthread_exit and cleanup handlers. After the handlers, the stack unwinds and runs C++ destructors, as with glibc. */
#include "thread.h"
#include "linux/host_process.h"

#include <stdlib.h>

_Noreturn void _Unwind_Resume(void *exception);

void _pthread_cleanup_push(struct __ptcb *handler, void (*function)(void *), void *argument) {
    *handler = (struct __ptcb){function, argument, __threads_current->base.cancelbuf};
    __threads_current->base.cancelbuf = handler;
}

void _pthread_cleanup_pop(struct __ptcb *handler, int should_run) {
    __threads_current->base.cancelbuf = handler->__next;
    if (should_run) handler->__f(handler->__x);
}

static void report_interrupted_exit([[maybe_unused]] void *exception) {
    __ll2js_fatal("the exit of a thread was stopped by JavaScript frames, or by a catch (...) that does not rethrow");
}

static void delete_exception([[maybe_unused]] int reason, void *exception) { report_interrupted_exit(exception); }

_Noreturn static void exit_main_thread(void) {
    __threads_run_destructors();
    __threads_mark_ended(__threads_main);
    while (__threads_count > 1) __threads_wait(&__threads_count, WAIT_OTHER_THREADS, 0, 0);
    exit(0);
}

_Noreturn void __pthread_exit(void *result) {
    /* The Itanium unwinder's header, with a class that is foreign to C++. */
    static _Thread_local _Alignas(16) struct {
        u64 exception_class;
        void (*cleanup)(int reason, void *exception);
        uintptr_t reserved[6];
    } exception;
    struct thread *self = __threads_current;
    self->is_exiting = self->base.canceldisable = 1;
    self->base.result = result;
    while (self->base.cancelbuf) _pthread_cleanup_pop(self->base.cancelbuf, 1);
    if (self == __threads_main) exit_main_thread();
    exception.cleanup = delete_exception;
    UNCAUGHT_HANDLER = report_interrupted_exit;
    _Unwind_Resume(&exception);
}
weak_alias(__pthread_exit, pthread_exit);
