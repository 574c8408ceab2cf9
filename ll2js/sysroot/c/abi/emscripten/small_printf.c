/* For this triple LLVM turns printf into these when it sees no floats, or no long double. */
#include <stdio.h>

#include "extensions/variadic.h"

int iprintf(const char *format, ...) VARIADIC(vprintf(format, list))
int fiprintf(FILE *f, const char *format, ...) VARIADIC(vfprintf(f, format, list))
int siprintf(char *destination, const char *format, ...) VARIADIC(vsprintf(destination, format, list))
weak_alias(iprintf, __small_printf);
weak_alias(fiprintf, __small_fprintf);
weak_alias(siprintf, __small_sprintf);
