/* In wasi-libc SIG_IGN and SIG_ERR are functions. */
#include <signal.h>

#undef signal

void __SIG_IGN([[maybe_unused]] int number) {}
void __SIG_ERR([[maybe_unused]] int number) { __builtin_trap(); }

void (*signal(int number, void (*handler)(int)))(int) {
    handler = __musl_signal(number, handler);
    return handler == SIG_ERR ? __SIG_ERR : handler;
}
