/* Under Apple's convention the built-ins touch only the first word of a va_list, which is all that it has. */
#include <bits/alltypes.h>

#define va_start(list, last) __builtin_va_start(*(__builtin_va_list *)&(list), last)
#define va_arg(list, type) __builtin_va_arg(*(__builtin_va_list *)&(list), type)
#define va_copy(destination, source) ((destination) = (source))
#define va_end(list) ((void)0)
