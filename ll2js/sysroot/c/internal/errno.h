/* errno is a plain variable, so the optimiser removes its stores from a program that never reads it. */
#include_next <errno.h>

#undef errno
extern int __ll2js_errno;
#define errno __ll2js_errno
