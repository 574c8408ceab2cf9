/* On AArch64, glibc's FP_ILOGB0 and FP_ILOGBNAN are not musl's. */
#ifdef __aarch64__
#include <limits.h>
#include <math.h>

#define ILOGB(type, suffix)                                         \
    int ilogb##suffix(type x) {                                     \
        int exponent;                                               \
        frexp##suffix(x, &exponent);                                \
        return !x ? -INT_MAX : x - x == 0 ? exponent - 1 : INT_MAX; \
    }
ILOGB(float, f)
ILOGB(double, )
ILOGB(long double, l)
#endif
