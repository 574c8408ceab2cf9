/* The locks of streams. A thread can be switched out while it holds one: after flockfile, in a callback of
 * fopencookie, or while it waits for a descriptor. `lock` is the owner's ID if it is positive. */
#include "thread.h"
#include "stdio_impl.h"

static int waiter_count;

static int is_locked_by_other(FILE *f) {
    return f->lock > 0 && f->lock != CURRENT_ID && (!__threads_has_abandoned_streams || __threads_is_alive(f->lock));
}

__attribute__((noinline)) static void wait_for_stream(FILE *f) {
    waiter_count++;
    while (is_locked_by_other(f)) __threads_wait(&f->lock, WAIT_STREAM, 0, 0);
    waiter_count--;
    f->lockcount = 0;
}

/* Returns whether the caller must unlock. */
int __lockfile(FILE *f) {
    if (f->lock > 0) {
        if (f->lock == CURRENT_ID) return 0;
        wait_for_stream(f);
    }
    f->lock = CURRENT_ID;
    __threads_current->locked_stream_count++;
    return 1;
}

void __unlockfile(FILE *f) {
    f->lock = 0;
    __threads_current->locked_stream_count--;
    if (waiter_count) __threads_wake(&f->lock, 1);
}

/* `lockcount` counts the locks beyond the first. */
void flockfile(FILE *f) {
    if (!__lockfile(f)) f->lockcount++;
}

int ftrylockfile(FILE *f) { return is_locked_by_other(f) ? -1 : (flockfile(f), 0); }

void funlockfile(FILE *f) {
    if (f->lockcount) f->lockcount--;
    else __unlockfile(f);
}

/* A lock is only needed if the stream has one, or if its buffer cannot serve the call. */
int getc(FILE *f) {
    if (f->lock <= 0 && f->rpos != f->rend) return *f->rpos++;
    FLOCK(f);
    int byte = getc_unlocked(f);
    FUNLOCK(f);
    return byte;
}
weak_alias(getc, fgetc);
weak_alias(getc, _IO_getc);

int putc(int byte, FILE *f) {
    if (f->lock <= 0 && (unsigned char)byte != f->lbf && f->wpos != f->wend) return *f->wpos++ = byte;
    FLOCK(f);
    byte = putc_unlocked(byte, f);
    FUNLOCK(f);
    return byte;
}
weak_alias(putc, fputc);
weak_alias(putc, _IO_putc);
