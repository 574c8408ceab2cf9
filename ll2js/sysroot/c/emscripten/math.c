/* The functions of <emscripten/em_math.h> that are not a property of `Math` with fixed parameters. */
#include <emscripten/em_math.h>
#include <math.h>
#include <stdarg.h>

double emscripten_math_fmod(double x, double y) { return fmod(x, y); }

double emscripten_math_hypot(int count, ...) {
    va_list arguments;
    va_start(arguments, count);
    double result = 0;
    while (count-- > 0) result = hypot(result, va_arg(arguments, double));
    va_end(arguments);
    return result;
}
