#include "linux/linux.h"

#include <stdlib.h>

/* signal.c overrides this in a program that can install a handler. */
weak void __ll2js_raise_unblocked([[maybe_unused]] int signal) {}

_Noreturn void abort(void) {
    __ll2js_raise_unblocked(SIGABRT);
    __ll2js_kill(SIGABRT);
}

void __ll2js_write_stderr(const char *text) {
    u32 written_count;
    __wasi_fd_write(2, &(struct host_iovec){ADDRESS(text), strlen(text)}, 1, &written_count);
}

_Noreturn void __ll2js_fatal(const char *message) {
    __ll2js_write_stderr(message);
    __ll2js_write_stderr("\n");
    abort();
}

uintptr_t __stack_chk_guard = 0x5eed0a00;
_Noreturn void __stack_chk_fail(void) { __ll2js_fatal("*** stack smashing detected ***: terminated"); }
weak_alias(__stack_chk_fail, __stack_chk_fail_local);
