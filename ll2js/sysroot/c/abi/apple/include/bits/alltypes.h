/* The library is compiled as for Linux with Apple's calling convention, since clang allows no aliases for
 * Apple's own triples. The remaining difference is va_list, which is a plain pointer there. */
#ifndef __DEFINED_va_list
typedef char *va_list, *__isoc_va_list;
#define __DEFINED_va_list
#define __DEFINED___isoc_va_list
#endif

#include_next <bits/alltypes.h>
