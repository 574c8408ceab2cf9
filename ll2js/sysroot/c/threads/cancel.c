/* Cancellation. Only a program that links this file can unwind from a wait. */
#include "thread.h"

void __testcancel(void) {
    if (__threads_current->base.cancel && !__threads_current->base.canceldisable) pthread_exit(PTHREAD_CANCELED);
}

int pthread_cancel(pthread_t thread) {
    thread->cancel = 1;
    if (!thread->canceldisable) __threads_interrupt((struct thread *)thread);
    if (thread == &__threads_current->base && thread->cancelasync) __testcancel();
    return 0;
}
