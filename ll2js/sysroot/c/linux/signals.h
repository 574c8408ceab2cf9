/* Shared by the files that generate, wait for and deliver signals. */
#include "linux.h"

#include <math.h>

#include "host_process.h"

#define SIGNAL_BIT(signal) (1ULL << ((signal) - 1))
enum { FIRST_REALTIME_SIGNAL = 32 };

/* Queues a signal without running its handler. Returns 0, -EAGAIN if the queue is full, or 1 if it was merged
 * with a pending signal. */
int __ll2js_queue_signal(int signal, int code, union sigval value);
/* Queues the signals from the host and from timers. */
void __ll2js_collect_signals(void);
/* Removes a pending signal that is in `mask` and fills `info`. Returns its number, or 0 if there is none. */
int __ll2js_dequeue_signal(u64 mask, siginfo_t *info);
/* Replaces the mask of blocked signals without running handlers, and returns the previous one. */
u64 __ll2js_swap_signal_mask(u64 mask);

/* Queues the signals of expired timers, and returns the milliseconds until the next expiry. */
double __ll2js_expire_timers(void);

static inline u64 get_signal_mask(const sigset_t *set) {
    u64 mask;
    memcpy(&mask, set, sizeof mask);
    return mask;
}
