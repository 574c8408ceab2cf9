/* JavaScript's `%` is exact. Without -fmath-errno, the built-in functions compile to it. */
#include <errno.h>

/* The quotient is a NaN that raises FE_INVALID. */
#define DEFINE_FMOD(type, suffix)                                                                    \
    type fmod##suffix(type dividend, type divisor) {                                                 \
        type remainder = __builtin_fmod##suffix(dividend, divisor);                                  \
        if (remainder == remainder || dividend != dividend || divisor != divisor) return remainder; \
        errno = EDOM;                                                                                \
        return (dividend * divisor) / (dividend * divisor);                                          \
    }
DEFINE_FMOD(double, )
DEFINE_FMOD(float, f)
