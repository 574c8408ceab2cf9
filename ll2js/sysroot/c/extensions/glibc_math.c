/* Arithmetic that glibc has, and LLVM assumes, but musl lacks. */
#define _GNU_SOURCE
#include <math.h>

#define CLASSIFY(type, suffix)                                             \
    int __isnan##suffix(type x) { return x != x; }                         \
    int __isinf##suffix(type x) { return __builtin_isinf_sign(x); }        \
    int __finite##suffix(type x) { return __builtin_isfinite(x); }         \
    weak_alias(__isnan##suffix, isnan##suffix);                            \
    weak_alias(__isinf##suffix, isinf##suffix);                            \
    type roundeven##suffix(type x) { return rint##suffix(x); }
#undef isnan
#undef isinf
#undef isnanf
#undef isinff
CLASSIFY(double, )
CLASSIFY(float, f)
CLASSIFY(long double, l)
weak_alias(__finitel, finitel);
