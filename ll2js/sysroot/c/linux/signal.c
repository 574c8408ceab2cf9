/* Signal actions, the mask, the queue of pending signals, and delivery.
 *
 * Nothing can interrupt JavaScript, so handlers run at delivery points: after each system call, between the slices of
 * a blocking one, and where the translator calls __ll2js_poll_signals.
 */
#include "signals.h"

#include <pthread.h>
#include <ucontext.h>

#define IGNORED_BY_DEFAULT (SIGNAL_BIT(SIGCHLD) | SIGNAL_BIT(SIGCONT) | SIGNAL_BIT(SIGURG) | SIGNAL_BIT(SIGWINCH))
#define STOP_SIGNALS (SIGNAL_BIT(SIGSTOP) | SIGNAL_BIT(SIGTSTP) | SIGNAL_BIT(SIGTTIN) | SIGNAL_BIT(SIGTTOU))
#define UNBLOCKABLE (SIGNAL_BIT(SIGKILL) | SIGNAL_BIT(SIGSTOP))
enum { MAX_QUEUED_SIGNALS = 256, WAIT_SLICE_MILLISECONDS = 20, POLL_INTERVAL = 256 };

static struct sigaction actions[_NSIG];
static u64 handled, ignored, pending;
static struct queued_signal { int signal, code; union sigval value; } queue[MAX_QUEUED_SIGNALS + FIRST_REALTIME_SIGNAL];
static int queue_length;
/* These are null until they are needed, so a program that only calls raise() does not link the host's part. */
static void (*update_host)(void);
static u32 (*take_host_signals)(void);

#ifdef LL2JS_THREADS
#define blocked (__threads_current->signal_mask)
#define PENDING_FOR_THREAD (pending | __threads_current->directed_signals)

int __threads_has_signal(void) { return (PENDING_FOR_THREAD & ~blocked) != 0; }
#else
static u64 blocked;
#define PENDING_FOR_THREAD pending
#endif

/* timers.c and signal_stack.c override these. */
weak double __ll2js_expire_timers(void) { return INFINITY; }
weak void __ll2js_run_on_signal_stack(void (*function)(void *), void *argument) { function(argument); }
weak void __ll2js_leave_signal_stack(void) {}

static u32 take_signals(void) { return __ll2js_take_signals(); }

/* A blocked signal is caught too, since it must stay pending. The host's masks have bit N for signal N. */
static void watch_signals(void) {
    if (__ll2js_watch_signals((handled | blocked) << 1, (ignored & ~blocked) << 1)) take_host_signals = take_signals;
}

static int is_discarded(int signal) { return (ignored | (IGNORED_BY_DEFAULT & ~handled)) & SIGNAL_BIT(signal) ? 1 : 0; }

int __ll2js_queue_signal(int signal, int code, union sigval value) {
    if (is_discarded(signal) && !(blocked & SIGNAL_BIT(signal))) return 0;
    if (pending & SIGNAL_BIT(signal) && (signal < FIRST_REALTIME_SIGNAL || code == SI_TIMER)) return 1;
    if (signal >= FIRST_REALTIME_SIGNAL && queue_length >= MAX_QUEUED_SIGNALS) return -EAGAIN;
    queue[queue_length++] = (struct queued_signal){signal, code, value};
    pending |= SIGNAL_BIT(signal);
#ifdef LL2JS_THREADS
    __threads_announce_signal(signal);
#endif
    return 0;
}

/* As __ll2js_queue_signal, for a signal that only the calling thread may take. */
static int queue_own_signal(int signal, int code) {
#ifdef LL2JS_THREADS
    if (__threads_count > 1) return __threads_direct_signal(__threads_current, signal);
#endif
    return __ll2js_queue_signal(signal, code, (union sigval){0});
}

static void describe_signal(struct queued_signal entry, siginfo_t *info) {
    memset(info, 0, sizeof *info);
    info->si_signo = entry.signal;
    info->si_code = entry.code;
    info->si_value = entry.value;
    if (entry.code == SI_USER || entry.code == SI_TKILL || entry.code == SI_QUEUE) {
        info->si_pid = __ll2js_identity(0);
        info->si_uid = __ll2js_identity(2);
    }
}

int __ll2js_dequeue_signal(u64 mask, siginfo_t *info) {
#ifdef LL2JS_THREADS
    int directed = __threads_take_directed_signal(mask);
    if (directed) return describe_signal((struct queued_signal){.signal = directed, .code = SI_TKILL}, info), directed;
#endif
    if (!(pending & mask)) return 0;
    int signal = __builtin_ctzll(pending & mask) + 1, index = 0;
    while (queue[index].signal != signal) index++;
    describe_signal(queue[index], info);
    pending &= ~SIGNAL_BIT(signal);
    for (queue_length--; index < queue_length; index++) {
        queue[index] = queue[index + 1];
        pending |= SIGNAL_BIT(queue[index].signal);
    }
    return signal;
}

void __ll2js_collect_signals(void) {
    /* The host does not report the sender of a signal. */
    for (u32 received = take_host_signals ? take_host_signals() : 0; received; received &= received - 1)
        __ll2js_queue_signal(__builtin_ctz(received), SI_KERNEL, (union sigval){0});
    __ll2js_expire_timers();
}

u64 __ll2js_swap_signal_mask(u64 mask) {
    u64 previous = blocked;
    blocked = mask & ~UNBLOCKABLE;
    if (blocked != previous && update_host) update_host();
    return previous;
}

static void set_action(int signal, const struct sigaction *action) {
    actions[signal] = *action;
    handled &= ~SIGNAL_BIT(signal);
    ignored &= ~SIGNAL_BIT(signal);
    if (action->sa_handler == SIG_IGN) ignored |= SIGNAL_BIT(signal);
    else if (action->sa_handler != SIG_DFL) handled |= SIGNAL_BIT(signal);
    update_host();
}

struct delivery { struct sigaction action; siginfo_t info; ucontext_t context; };

static void call_handler(void *argument) {
    struct delivery *delivery = argument;
    int signal = delivery->info.si_signo;
    if (delivery->action.sa_flags & SA_SIGINFO)
        delivery->action.sa_sigaction(signal, &delivery->info, &delivery->context);
    else delivery->action.sa_handler(signal);
}

/* Delivers the first pending signal that is not blocked. Returns its action's flags, or -1 if no handler ran. */
__attribute__((noinline)) static long long deliver_signal(void) {
    struct delivery delivery;
    int signal = __ll2js_dequeue_signal(~blocked, &delivery.info);
    if (is_discarded(signal)) return -1;
    if (!(handled & SIGNAL_BIT(signal))) {
        if (STOP_SIGNALS & SIGNAL_BIT(signal) && !__ll2js_send_signal(__ll2js_identity(0), SIGSTOP)) return -1;
        __ll2js_kill(signal);
    }
    delivery.action = actions[signal];
    unsigned flags = delivery.action.sa_flags;
    u64 mask = get_signal_mask(&delivery.action.sa_mask) | (flags & SA_NODEFER ? 0 : SIGNAL_BIT(signal));
    u64 previous = __ll2js_swap_signal_mask(blocked | mask);
    if (flags & SA_RESETHAND) set_action(signal, &(struct sigaction){.sa_handler = SIG_DFL});
    memset(&delivery.context, 0, sizeof delivery.context);
    memcpy(&delivery.context.uc_sigmask, &previous, sizeof previous);
    if (flags & SA_ONSTACK) __ll2js_run_on_signal_stack(call_handler, &delivery);
    else call_handler(&delivery);
    __ll2js_swap_signal_mask(previous);
    return flags;
}

long __ll2js_check_signals(int is_restartable) {
    long result = 0;
    __ll2js_collect_signals();
    while (PENDING_FOR_THREAD & ~blocked) {
        long long flags = deliver_signal();
        if (flags >= 0 && !(is_restartable && flags & SA_RESTART)) result = -EINTR;
    }
    return result;
}

long __ll2js_finish_syscall(long result) {
    if (result == -EPIPE) queue_own_signal(SIGPIPE, SI_USER);
    __ll2js_check_signals(0);
    return result;
}

double __ll2js_limit_wait(double milliseconds) {
    double limit = __ll2js_expire_timers();
    if (PENDING_FOR_THREAD & ~blocked) return 0;
    if (take_host_signals && limit > WAIT_SLICE_MILLISECONDS) limit = WAIT_SLICE_MILLISECONDS;
    return limit < milliseconds ? limit : milliseconds;
}

/* The translator calls this before each volatile or atomic load of a global, which is how a loop waits for a handler.
 */
void __ll2js_poll_signals(void) {
    static unsigned call_count;
    if (!(++call_count % POLL_INTERVAL)) __ll2js_check_signals(0);
}

/* The translator uses only the first word of a jump buffer. */
struct __attribute__((packed)) jump_buffer { u64 reserved, mask; };

__attribute__((noinline)) static void restore_mask(const struct jump_buffer *buffer) {
    __ll2js_swap_signal_mask(buffer->mask);
    __ll2js_check_signals(0);
}

/* The translator calls this each time that a setjmp returns. It must have no stack frame, since after a jump from the
 * alternate stack the limit is still that stack's. */
void __ll2js_finish_setjmp(struct jump_buffer *buffer, int saves_mask, int result) {
    if (result) __ll2js_leave_signal_stack();
    if (saves_mask && result) restore_mask(buffer);
    else if (saves_mask) buffer->mask = blocked;
}

/* The references keep the hooks above in the program, which is how the translator knows to call them. */
static void connect_hooks(void) {
    [[maybe_unused]] static void *volatile hook;
    hook = __ll2js_poll_signals;
    hook = __ll2js_finish_setjmp;
    update_host = watch_signals;
}

/* abort() runs the handler even if the signal is blocked. */
void __ll2js_raise_unblocked(int signal) {
    __ll2js_swap_signal_mask(blocked & ~SIGNAL_BIT(signal));
    raise(signal);
}

int __sigaction(int signal, const struct sigaction *restrict action, struct sigaction *restrict old) {
    if (signal < 1 || signal >= _NSIG || (action && UNBLOCKABLE & SIGNAL_BIT(signal))) return __syscall_ret(-EINVAL);
    __ll2js_check_signals(0);
    struct sigaction previous = actions[signal];
    siginfo_t discarded;
    connect_hooks();
    if (action) set_action(signal, action);
    if (action && is_discarded(signal))
        while (__ll2js_dequeue_signal(SIGNAL_BIT(signal), &discarded)) continue;
    if (old) *old = previous;
    return 0;
}
weak_alias(__sigaction, sigaction);
weak_alias(__sigaction, __libc_sigaction);

int pthread_sigmask(int how, const sigset_t *restrict set, sigset_t *restrict old) {
    u64 previous = blocked;
    if (set) {
        if (how != SIG_BLOCK && how != SIG_UNBLOCK && how != SIG_SETMASK) return EINVAL;
        u64 mask = get_signal_mask(set);
        connect_hooks();
        __ll2js_swap_signal_mask(how == SIG_BLOCK ? blocked | mask : how == SIG_UNBLOCK ? blocked & ~mask : mask);
    }
    if (old) memcpy(old, &previous, sizeof previous);
    __ll2js_check_signals(0);
    return 0;
}

int sigpending(sigset_t *set) {
    __ll2js_check_signals(0);
    memcpy(set, &(u64){PENDING_FOR_THREAD}, sizeof pending);
    return 0;
}

static long signal_self(int signal, int code, union sigval value) {
    if (signal < 0 || signal >= _NSIG) return -EINVAL;
    if (!signal) return __ll2js_finish_syscall(0);
    int result = code == SI_TKILL ? queue_own_signal(signal, code) : __ll2js_queue_signal(signal, code, value);
    return __ll2js_finish_syscall(result < 0 ? -EAGAIN : 0);
}

int raise(int signal) { return __syscall_ret(signal_self(signal, SI_TKILL, (union sigval){0})); }
int pthread_kill([[maybe_unused]] pthread_t thread, int signal) {
#ifdef LL2JS_THREADS
    if (thread != &__threads_current->base && signal > 0 && signal < _NSIG)
        return -__threads_direct_signal((struct thread *)thread, signal);
#endif
    return -signal_self(signal, SI_TKILL, (union sigval){0});
}

int kill(pid_t process, int signal) {
    pid_t self = __ll2js_identity(0);
    if (!process || process == self || process == -self)
        return __syscall_ret(signal_self(signal, SI_USER, (union sigval){0}));
    return __syscall_ret(__ll2js_convert_error(__ll2js_send_signal(process, signal)));
}

int sigqueue(pid_t process, int signal, union sigval value) {
    return __syscall_ret(process == __ll2js_identity(0) ? signal_self(signal, SI_QUEUE, value) : -EPERM);
}
