#ifndef LL2JS_STDIO_IMPL_H
#define LL2JS_STDIO_IMPL_H
#include_next "stdio_impl.h"

#undef FFINALLOCK
#undef FLOCK
#undef FUNLOCK
#define FFINALLOCK(f) ((void)0)
#define FLOCK(f) ((void)0)
#define FUNLOCK(f) ((void)0)

/* Flushing a buffer is a host call, so buffers are larger than musl's BUFSIZ. */
#define STREAM_BUFFER_SIZE 8192

double __ll2js_floatscan(FILE *, int precision, int accepts_prefix);
int __ll2js_print_long(FILE *, const void *value, int width, int precision, int flags, int conversion);
void __ll2js_scan_long(FILE *, void *destination);

#endif
