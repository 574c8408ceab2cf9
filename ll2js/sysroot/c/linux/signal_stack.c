/* The alternate stack for signal handlers. */
#include "signals.h"
#include "libc/per_thread.h"

static PER_THREAD stack_t signal_stack = {.ss_flags = SS_DISABLE};
/* The limit of the program's own stack while a handler runs on the alternate one, and otherwise 0. */
static PER_THREAD u32 saved_limit;

static int is_on_signal_stack(void) { return STACK_POINTER - ADDRESS(signal_stack.ss_sp) <= signal_stack.ss_size; }

/* Also called after a longjmp, which restores the stack pointer but not the limit. */
void __ll2js_leave_signal_stack(void) {
    if (!saved_limit || is_on_signal_stack()) return;
    STACK_LIMIT = saved_limit;
    saved_limit = 0;
}

__attribute__((noinline)) void __ll2js_run_on_signal_stack(void (*function)(void *), void *argument) {
    /* The volatile pointer keeps `function`, and so its frame, from being inlined here. */
    static void (*volatile callee)(void *);
    u32 saved_pointer = STACK_POINTER;
    int should_switch = !saved_limit && signal_stack.ss_size;
    if (should_switch) {
        saved_limit = STACK_LIMIT;
        STACK_LIMIT = ADDRESS(signal_stack.ss_sp);
        STACK_POINTER = ADDRESS(signal_stack.ss_sp) + signal_stack.ss_size & -16;
    }
    callee = function;
    callee(argument);
    STACK_POINTER = saved_pointer;
    if (should_switch) STACK_LIMIT = saved_limit, saved_limit = 0;
}

int sigaltstack(const stack_t *restrict stack, stack_t *restrict old) {
    stack_t previous = signal_stack;
    if (saved_limit) previous.ss_flags = SS_ONSTACK;
    if (stack) {
        if (saved_limit) return __syscall_ret(-EPERM);
        if (stack->ss_flags & ~SS_DISABLE) return __syscall_ret(-EINVAL);
        if (!stack->ss_flags && stack->ss_size < MINSIGSTKSZ) return __syscall_ret(-ENOMEM);
        signal_stack = stack->ss_flags ? (stack_t){.ss_flags = SS_DISABLE} : *stack;
    }
    if (old) *old = previous;
    return 0;
}
