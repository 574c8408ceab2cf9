/* Write a line to the host's console, or to `print` and `printErr`, without using stdio's streams. */
#ifndef LL2JS_EMSCRIPTEN_CONSOLE_H
#define LL2JS_EMSCRIPTEN_CONSOLE_H

#include <emscripten/em_macros.h>
#include <stddef.h>

LL2JS_C_BEGIN
#define LL2JS_PRINTF __attribute__((__format__(__printf__, 1, 2)))

void emscripten_console_log(const char *text);
void emscripten_console_warn(const char *text);
void emscripten_console_error(const char *text);
void emscripten_console_trace(const char *text);
void emscripten_out(const char *text);
void emscripten_err(const char *text);
void emscripten_dbg(const char *text);
void emscripten_dbg_backtrace(const char *text);

void emscripten_outn(const char *text, size_t length);
void emscripten_errn(const char *text, size_t length);
void emscripten_dbgn(const char *text, size_t length);

LL2JS_PRINTF void emscripten_console_logf(const char *format, ...);
LL2JS_PRINTF void emscripten_console_warnf(const char *format, ...);
LL2JS_PRINTF void emscripten_console_errorf(const char *format, ...);
LL2JS_PRINTF void emscripten_console_tracef(const char *format, ...);
LL2JS_PRINTF void emscripten_outf(const char *format, ...);
LL2JS_PRINTF void emscripten_errf(const char *format, ...);
LL2JS_PRINTF void emscripten_dbgf(const char *format, ...);
LL2JS_PRINTF void emscripten_dbg_backtracef(const char *format, ...);
LL2JS_C_END

#endif
