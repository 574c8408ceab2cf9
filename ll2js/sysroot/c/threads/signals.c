/* Which thread takes a signal. linux/signal.c has the actions and the queue of the process. */
#include "thread.h"
#include "linux/signals.h"

static int can_take_signal(const struct thread *thread, int signal) {
    return !(thread->signal_mask & SIGNAL_BIT(signal)) || thread->wait_reason == WAIT_SIGNAL;
}

void __threads_announce_signal(int signal) {
    struct thread *thread = __threads_main;
    do {
        if (thread->state != THREAD_WAITING || thread->has_ended || !can_take_signal(thread, signal)) continue;
        __threads_interrupt(thread);
        /* A thread in sigwait may be waiting for another signal. */
        if (thread->wait_reason != WAIT_SIGNAL && thread->state == THREAD_READY) return;
    } while ((thread = NEXT_THREAD(thread)) != __threads_main);
}

long __threads_direct_signal(struct thread *thread, int signal) {
    u8 *count = &thread->directed_signal_counts[signal];
    if (*count == UINT8_MAX) return -EAGAIN;
    if (!*count || signal >= FIRST_REALTIME_SIGNAL) ++*count;
    thread->directed_signals |= SIGNAL_BIT(signal);
    if (can_take_signal(thread, signal)) __threads_interrupt(thread);
    return 0;
}

int __threads_take_directed_signal(u64 mask) {
    struct thread *self = __threads_current;
    if (!(mask &= self->directed_signals)) return 0;
    int signal = __builtin_ctzll(mask) + 1;
    if (!--self->directed_signal_counts[signal]) self->directed_signals &= ~SIGNAL_BIT(signal);
    return signal;
}
