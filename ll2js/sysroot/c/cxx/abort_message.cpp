// libc++abi's fatal errors. Every program that can throw links this, so it does not use printf, which is far larger.
#include <stdarg.h>
#include <stdlib.h>

#include "abort_message.h"

extern "C" void __ll2js_write_stderr(const char *text);

static void write_character(char character) {
    const char text[] = {character, 0};
    __ll2js_write_stderr(text);
}

static void write_decimal(unsigned number) {
    char digits[11] = {}, *first = digits + 10;
    do *--first = '0' + number % 10;
    while (number /= 10);
    __ll2js_write_stderr(first);
}

// libc++abi's only conversions are %s, and %d for a line number.
void abort_message(const char *format, ...) {
    va_list args;
    va_start(args, format);
    __ll2js_write_stderr("libc++abi: ");
    for (; *format; format++) {
        if (*format != '%') write_character(*format);
        else if (*++format == 's') __ll2js_write_stderr(va_arg(args, const char *));
        else write_decimal(va_arg(args, int));
    }
    va_end(args);
    write_character('\n');
    abort();
}
