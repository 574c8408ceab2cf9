/* glibc's pthread_cleanup_push, which runs a handler by a longjmp to its frame. */
#include "thread.h"

/* The translator uses only the first word of a jump buffer. */
struct cleanup_buffer { u64 reserved; struct __ptcb handler; };

_Noreturn void _longjmp(void *buffer, int value);

static void jump_to_handler(void *buffer) { _longjmp(buffer, 1); }

void __pthread_register_cancel(struct cleanup_buffer *buffer) {
    _pthread_cleanup_push(&buffer->handler, jump_to_handler, buffer);
}

void __pthread_unregister_cancel(struct cleanup_buffer *buffer) { _pthread_cleanup_pop(&buffer->handler, 0); }

_Noreturn void __pthread_unwind_next([[maybe_unused]] struct cleanup_buffer *buffer) {
    pthread_exit(__threads_current->base.result);
}
