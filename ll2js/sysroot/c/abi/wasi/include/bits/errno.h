/* wasi-libc's errno is a variable, which inline_functions.c then defines. */
#define LL2JS_WASI
#include_next <bits/errno.h>
