#include_next <math.h>

/* musl's macros inspect the bit pattern, which is slow in JavaScript and causes warnings in C89. */
#ifdef isnan
#undef isnan
#undef isinf
#undef isfinite
#undef isnormal
#define isnan(x) __builtin_isnan(x)
#define isinf(x) __builtin_isinf_sign(x)
#define isfinite(x) __builtin_isfinite(x)
#define isnormal(x) __builtin_isnormal(x)
#endif
