/* The formatting variants of <emscripten/console.h>, and `emscripten_log`. */
#include <emscripten.h>
#include <emscripten/console.h>
#include <emscripten/heap.h>
#include <stdarg.h>
#include <stdio.h>

void __ll2js_log(int flags, const char *text);

/* Passes the formatted text to `write`, or else to `__ll2js_log` with `flags`. */
static void write_formatted(void (*write)(const char *), int flags, const char *format, va_list arguments) {
    char small_text[256];
    va_list copy;
    va_copy(copy, arguments);
    int length = vsnprintf(small_text, sizeof small_text, format, copy);
    va_end(copy);
    if (length < 0) return;
    /* A program's own `malloc` may log through this function. */
    char *large_text = length < (int)sizeof small_text ? NULL : emscripten_builtin_malloc(length + 1);
    if (large_text) vsnprintf(large_text, length + 1, format, arguments);
    if (write) write(large_text ?: small_text);
    else __ll2js_log(flags, large_text ?: small_text);
    emscripten_builtin_free(large_text);
}

#define DEFINE_FORMATTER(name)                       \
    void name##f(const char *format, ...) {          \
        va_list arguments;                           \
        va_start(arguments, format);                 \
        write_formatted(name, 0, format, arguments); \
        va_end(arguments);                           \
    }

DEFINE_FORMATTER(emscripten_console_log)
DEFINE_FORMATTER(emscripten_console_warn)
DEFINE_FORMATTER(emscripten_console_error)
DEFINE_FORMATTER(emscripten_console_trace)
DEFINE_FORMATTER(emscripten_out)
DEFINE_FORMATTER(emscripten_err)
DEFINE_FORMATTER(emscripten_dbg)
DEFINE_FORMATTER(emscripten_dbg_backtrace)

void emscripten_log(int flags, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_formatted(NULL, flags, format, arguments);
    va_end(arguments);
}
