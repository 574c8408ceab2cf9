/* Names from newlib, whose headers PNaCl and the first Emscripten used. */
#include <assert.h>
#include <errno.h>

int *__errno(void) { return &errno; }

_Noreturn void __assert_func(const char *file, int line, const char *function, const char *expression) {
    __assert_fail(expression, file, line, function);
}
