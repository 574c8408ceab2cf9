/* %Lf in a program that has no long double anywhere, and so links no soft float. */
#include "stdio_impl.h"

int __ll2js_print_long([[maybe_unused]] FILE *f, [[maybe_unused]] const void *value, [[maybe_unused]] int width,
                       [[maybe_unused]] int precision, [[maybe_unused]] int flags, [[maybe_unused]] int conversion) {
    __builtin_trap();
}

void __ll2js_scan_long(FILE *f, void *destination) {
    if (destination) __builtin_trap();
    __ll2js_floatscan(f, 1, 0);
}
