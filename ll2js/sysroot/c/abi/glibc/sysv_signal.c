/* The symbol that glibc's header substitutes for signal() in strict ISO C. The handler runs once and does not block its
 * signal. */
#include <signal.h>

void (*__sysv_signal(int number, void (*handler)(int)))(int) {
    struct sigaction old, action = {.sa_handler = handler, .sa_flags = SA_RESETHAND | SA_NODEFER};
    return sigaction(number, &action, &old) ? SIG_ERR : old.sa_handler;
}
