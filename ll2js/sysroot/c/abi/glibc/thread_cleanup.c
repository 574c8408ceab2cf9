/* pthread_cleanup_push. The only thread is never cancelled, so only pthread_cleanup_pop runs a handler. */
void __pthread_register_cancel([[maybe_unused]] void *buffer) {}
void __pthread_unregister_cancel([[maybe_unused]] void *buffer) {}
void __pthread_unwind_next([[maybe_unused]] void *buffer) { __builtin_trap(); }
