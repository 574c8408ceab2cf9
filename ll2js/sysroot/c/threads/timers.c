/* The timers of waiting threads.
 *
 * They expire in the order of a logical clock, on which computing takes no time, so that the order does not depend on
 * the machine's speed. None expires early, and one that is overdue goes first. Each clock has a skew heap of them.
 */
#include "thread.h"
#include "linux/timeouts.h"

enum { MAX_DELAY_MILLISECONDS = 50 };

struct timer *__threads_timer_heaps[CLOCK_KIND_COUNT];
static double logical_time, next_sequence_number;

static int is_earlier(const struct timer *left, const struct timer *right) {
    return left->deadline == right->deadline ? left->sequence_number < right->sequence_number
                                             : left->deadline < right->deadline;
}

/* Stores the union of the heaps `first` and `second` in `slot`. */
__attribute__((noinline)) static void merge_heaps(struct timer **slot, struct timer *first, struct timer *second) {
    while (first && second) {
        struct timer *root = first;
        if (is_earlier(second, first)) root = second, second = first;
        first = root->right;
        root->right = root->left;
        if (root->right) root->right->slot = &root->right;
        *(root->slot = slot) = root;
        slot = &root->left;
    }
    if ((*slot = first ?: second)) (*slot)->slot = slot;
}

void __threads_start_timer(struct thread *thread, double milliseconds) {
    double times[] = {[REAL_CLOCK] = __ll2js_get_milliseconds(CLOCK_MONOTONIC), [LOGICAL_CLOCK] = logical_time};
    for (int kind = 0; kind < CLOCK_KIND_COUNT; kind++) {
        struct timer *timer = &thread->timers[kind];
        *timer = (struct timer){times[kind] + milliseconds, next_sequence_number++, .thread = thread};
        merge_heaps(&__threads_timer_heaps[kind], __threads_timer_heaps[kind], timer);
    }
}

void __threads_stop_timer(struct thread *thread) {
    for (struct timer *timer = thread->timers; timer < thread->timers + CLOCK_KIND_COUNT; timer++) {
        merge_heaps(timer->slot, timer->left, timer->right);
        timer->slot = 0;
    }
}

double __threads_expire_timer(void) {
    if (!HAS_TIMERS) return INFINITY;
    double now = __ll2js_get_milliseconds(CLOCK_MONOTONIC);
    struct thread *next = __threads_timer_heaps[LOGICAL_CLOCK]->thread;
    const struct timer *earliest = __threads_timer_heaps[REAL_CLOCK];
    double deadline = next->timers[REAL_CLOCK].deadline, overdue_time = earliest->deadline + MAX_DELAY_MILLISECONDS;
    if (now >= overdue_time) {
        if (now < deadline + MAX_DELAY_MILLISECONDS) next = earliest->thread;
    } else if (now < deadline) {
        return (deadline < overdue_time ? deadline : overdue_time) - now;
    }
    if (logical_time < next->timers[LOGICAL_CLOCK].deadline) logical_time = next->timers[LOGICAL_CLOCK].deadline;
    __threads_make_ready(next, ETIMEDOUT);
    return 0;
}
