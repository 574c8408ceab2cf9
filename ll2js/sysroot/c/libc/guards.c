/* The guards of C++'s function-local statics in a program without threads. They are small enough to be inlined. */

int __cxa_guard_acquire(char *guard) { return !*guard; }
void __cxa_guard_release(char *guard) { *guard = 1; }
void __cxa_guard_abort([[maybe_unused]] char *guard) {}
