/* Turn each of musl's system calls into a direct call of a function in c/linux.
 *
 * The number is a constant wherever musl makes a call, so the switch disappears and a program links only
 * the calls that it can make. Each returns a negated errno on failure.
 */
typedef long long syscall_arg_t;
#define __scc(x) ((syscall_arg_t)(x))
#define __SYSCALL_LL_E(x) (x)
#define __SYSCALL_LL_O(x) (x)
#define IPC_64 0

#include "signal_hooks.h"

long __linux_clock_gettime(int, void *), __linux_clock_getres(int, void *);
long __linux_sleep(int, int, const void *, void *), __linux_futex_wait(const int *, int, const void *);
long __linux_getrandom(void *, unsigned long), __linux_get_process_group(int);
int __ll2js_identity(int);

#define SYSCALL_INLINE static inline __attribute__((always_inline)) long
#define POINTER(x) ((void *)(unsigned long)(x))

#include "file_syscalls.h"

SYSCALL_INLINE __linux_dispatch_syscall(syscall_arg_t number, syscall_arg_t a, syscall_arg_t b, syscall_arg_t c,
                                        syscall_arg_t d, syscall_arg_t e, syscall_arg_t f) {
    enum { FUTEX_COMMAND = 127 };
    switch (number) {
    case SYS_clock_gettime: return __linux_clock_gettime(a, POINTER(b));
    case SYS_clock_getres: return __linux_clock_getres(a, POINTER(b));
    case SYS_clock_nanosleep: return __linux_sleep(a, b, POINTER(c), POINTER(d));
    case SYS_nanosleep: return __linux_sleep(1, 0, POINTER(a), POINTER(b));
    case SYS_getrandom: return c & ~7 ? -EINVAL : __linux_getrandom(POINTER(a), b);
    case SYS_futex: return b & FUTEX_COMMAND ? 0 : __linux_futex_wait(POINTER(a), c, POINTER(d));
    case SYS_getpid: case SYS_gettid: return __ll2js_identity(0);
    case SYS_getpgid: case SYS_getsid: return __linux_get_process_group(a);
    case SYS_getppid: return __ll2js_identity(1);
    case SYS_getuid: case SYS_geteuid: return __ll2js_identity(2);
    case SYS_getgid: case SYS_getegid: return __ll2js_identity(3);
    case SYS_wait4: case SYS_waitid: return -ECHILD;
    case SYS_sched_yield: return 0;
    default: return __linux_dispatch_file_syscall(number, a, b, c, d, e, f);
    }
}

SYSCALL_INLINE __syscall6(syscall_arg_t number, syscall_arg_t a, syscall_arg_t b, syscall_arg_t c, syscall_arg_t d,
                          syscall_arg_t e, syscall_arg_t f) {
    return __ll2js_finish_syscall(__linux_dispatch_syscall(number, a, b, c, d, e, f));
}

#define SYSCALL_OF(...) { return __syscall6(n, __VA_ARGS__); }
#define A syscall_arg_t
SYSCALL_INLINE __syscall0(A n) SYSCALL_OF(0, 0, 0, 0, 0, 0)
SYSCALL_INLINE __syscall1(A n, A a) SYSCALL_OF(a, 0, 0, 0, 0, 0)
SYSCALL_INLINE __syscall2(A n, A a, A b) SYSCALL_OF(a, b, 0, 0, 0, 0)
SYSCALL_INLINE __syscall3(A n, A a, A b, A c) SYSCALL_OF(a, b, c, 0, 0, 0)
SYSCALL_INLINE __syscall4(A n, A a, A b, A c, A d) SYSCALL_OF(a, b, c, d, 0, 0)
SYSCALL_INLINE __syscall5(A n, A a, A b, A c, A d, A e) SYSCALL_OF(a, b, c, d, e, 0)
SYSCALL_INLINE __syscall_cp(A n, A a, A b, A c, A d, A e, A f) SYSCALL_OF(a, b, c, d, e, f)
#undef A
#undef POINTER
