/* Separate from c23_scanf.c, so that sscanf does not link the standard input. */
#include <stdio.h>

#include "extensions/variadic.h"

int __isoc23_vscanf(const char *format, va_list list) { return vscanf(format, list); }
int __isoc23_scanf(const char *format, ...) VARIADIC(vscanf(format, list))
