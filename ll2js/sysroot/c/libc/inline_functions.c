/* Functions that are one operation, compiled so that they are inlined into any caller. */
#include <errno.h>
#include <stddef.h>

#include "per_thread.h"

PER_THREAD int __ll2js_errno;
#ifdef LL2JS_WASI
extern _Thread_local int wasi_errno __asm__("errno") __attribute__((alias("__ll2js_errno")));
#endif
int *__errno_location(void) { return &errno; }
weak_alias(__errno_location, ___errno_location);

void *memcpy(void *restrict destination, const void *restrict source, size_t size) {
    return __builtin_memcpy(destination, source, size);
}
void *memmove(void *destination, const void *source, size_t size) {
    return __builtin_memmove(destination, source, size);
}
void *memset(void *destination, int byte, size_t size) { return __builtin_memset(destination, byte, size); }

#define EXACT_FUNCTIONS(type, suffix)                                                       \
    type fabs##suffix(type x) { return __builtin_elementwise_abs(x); }                      \
    type floor##suffix(type x) { return __builtin_elementwise_floor(x); }                   \
    type ceil##suffix(type x) { return __builtin_elementwise_ceil(x); }                     \
    type trunc##suffix(type x) { return __builtin_elementwise_trunc(x); }                   \
    type sqrt##suffix(type x) {                                                             \
        if (x < 0) errno = EDOM;                                                            \
        return __builtin_elementwise_sqrt(x);                                               \
    }
EXACT_FUNCTIONS(double, )
EXACT_FUNCTIONS(float, f)
