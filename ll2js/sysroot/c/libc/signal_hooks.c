/* The hooks of a program that does not use signals. */
#include <features.h>

#include "signal_hooks.h"

weak long __ll2js_finish_syscall(long result) { return result; }
weak long __ll2js_check_signals([[maybe_unused]] int is_restartable) { return 0; }
weak double __ll2js_limit_wait(double milliseconds) { return milliseconds; }
