#include_next <stdlib.h>

/* The library has these, as glibc does, and musl's header lacks them. */
#if (defined(_GNU_SOURCE) || defined(_BSD_SOURCE)) && !defined(__LL2JS_STDLIB_H)
#define __LL2JS_STDLIB_H
#ifdef __cplusplus
extern "C" {
#endif
unsigned arc4random(void);
unsigned arc4random_uniform(unsigned);
void arc4random_buf(void *, size_t);
#ifdef __cplusplus
}
#endif
#endif
