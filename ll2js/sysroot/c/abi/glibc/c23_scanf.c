#include <stdio.h>

#include "extensions/variadic.h"

int __isoc23_vsscanf(const char *text, const char *format, va_list list) { return vsscanf(text, format, list); }
int __isoc23_vfscanf(FILE *f, const char *format, va_list list) { return vfscanf(f, format, list); }
int __isoc23_sscanf(const char *text, const char *format, ...) VARIADIC(vsscanf(text, format, list))
int __isoc23_fscanf(FILE *f, const char *format, ...) VARIADIC(vfscanf(f, format, list))
