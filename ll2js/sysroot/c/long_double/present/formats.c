/* The conversions of long double, such as %Lf, using musl's unpatched code. Every other conversion works in double. */
#define vfprintf __ll2js_unused_vfprintf
#include "src/stdio/vfprintf.c"

#include "floatscan.h"
#include "shgetc.h"

/* See libc/formats.h. The bit is set in a link by ll2js-emcc without -sPRINTF_LONG_DOUBLE. */
extern const unsigned __ll2js_formats;
enum { ROUNDS_LONG_DOUBLE = 256 };

int __ll2js_print_long(FILE *f, const void *value, int width, int precision, int flags, int conversion) {
    long double number = *(const long double *)value;
    return fmt_fp(f, __ll2js_formats & ROUNDS_LONG_DOUBLE ? (double)number : number, width, precision, flags,
                  conversion);
}

void __ll2js_scan_long(FILE *f, void *destination) {
    long double value = __floatscan(f, 2, 0);
    if (destination && shcnt(f)) *(long double *)destination = value;
}
