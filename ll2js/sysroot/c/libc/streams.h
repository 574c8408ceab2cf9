/* The standard streams have no `seek` or `close` of their own, so that printing does not link those calls.
 * musl's callers are patched to use `seek_stream` and `close_stream`. */
#include "stdio_impl.h"

#ifdef LL2JS_APPLE
#define EXPORT_STREAM(internal_name, apple_name, label) weak_alias(internal_name, apple_name)
#else
/* An asm label is needed, since musl's header declares the name as a constant. */
#define EXPORT_STREAM(internal_name, apple_name, label) \
    extern FILE *public_stream __asm__(label) __attribute__((alias(#internal_name)))
#endif

#define STANDARD_STREAM(name, size, ...)                                                       \
    static unsigned char buffer[UNGET + size];                                                 \
    FILE __##name##_FILE = {.buf = buffer + UNGET, .buf_size = size, .lock = -1, __VA_ARGS__}; \
    FILE *volatile __##name##_used = &__##name##_FILE;                                         \
    FILE *__ll2js_##name = &__##name##_FILE;                                                   \
    EXPORT_STREAM(__ll2js_##name, __##name##p, #name)

static inline off_t seek_stream(FILE *f, off_t offset, int whence) {
    return f->seek ? f->seek(f, offset, whence) : __stdio_seek(f, offset, whence);
}

static inline int close_stream(FILE *f) { return f->close ? f->close(f) : __stdio_close(f); }

static inline void flush_output(FILE *f) {
    if (f->wpos != f->wbase) f->write(f, 0, 0);
}

/* Seeks the descriptor back to the first unread byte, for the next process that reads it. */
static inline void flush_input(FILE *f) {
    if (f->rpos != f->rend) seek_stream(f, f->rpos - f->rend, SEEK_CUR);
    f->rpos = f->rend;
}
