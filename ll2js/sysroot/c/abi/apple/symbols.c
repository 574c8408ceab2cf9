/* The symbols that Apple's headers, and LLVM for Apple's triples, substitute for ISO C's. */
#define _GNU_SOURCE
#include <assert.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

int *__error(void) { return &errno; }
int ___mb_cur_max(void) { return MB_CUR_MAX; }

_Noreturn void __assert_rtn(const char *function, const char *file, int line, const char *expression) {
    __assert_fail(expression, file, line, function);
}

#define DEFINE_MEMSET_PATTERN(width)                                                                    \
    void memset_pattern##width(char *destination, const char *pattern, size_t size) {                   \
        for (; size >= width; size -= width, destination += width) memcpy(destination, pattern, width); \
        memcpy(destination, pattern, size);                                                             \
    }
DEFINE_MEMSET_PATTERN(4)
DEFINE_MEMSET_PATTERN(8)
DEFINE_MEMSET_PATTERN(16)

#define DEFINE_MATH_FUNCTIONS(type, suffix, classify)                             \
    int classify(type x) { return __builtin_fpclassify(1, 2, 4, 5, 3, x); }       \
    type __exp10##suffix(type x) { return exp10##suffix(x); }                     \
    struct pair##suffix { type sine, cosine; } __sincos##suffix##_stret(type x) { \
        return (struct pair##suffix){sin##suffix(x), cos##suffix(x)};             \
    }
#undef __fpclassifyf
#undef __fpclassifyl
DEFINE_MATH_FUNCTIONS(double, , __fpclassifyd)
DEFINE_MATH_FUNCTIONS(float, f, __fpclassifyf)
int __fpclassifyl(long double x) { return __fpclassifyd(x); }
