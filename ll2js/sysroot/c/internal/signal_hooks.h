/* Where system calls deliver signals. libc/signal_hooks.c has defaults that the optimiser removes, and linux/signal.c
 * overrides them in a program that uses signals. */
#ifndef LL2JS_SIGNAL_HOOKS_H
#define LL2JS_SIGNAL_HOOKS_H

/* Raises SIGPIPE if `result` is -EPIPE, runs the handlers of pending signals, and returns `result`. */
long __ll2js_finish_syscall(long result);

/* Runs the handlers of pending signals. Returns -EINTR if one ran, unless `is_restartable` is set and every such
 * handler has SA_RESTART. Otherwise returns 0. */
long __ll2js_check_signals(int is_restartable);

/* Returns how many of `milliseconds`, which may be infinite, a host call may block for before the caller must call
 * __ll2js_check_signals. */
double __ll2js_limit_wait(double milliseconds);

#endif
