/* Routines of compiler-rt that some programs call by name. Each is an operation that we translate directly. */

float __powisf2(float x, int n) { return __builtin_powif(x, n); }
double __powidf2(double x, int n) { return __builtin_powi(x, n); }

#define DIVISIONS(suffix, type)                                                         \
    type __div##suffix##3(type a, type b) { return a / b; }                             \
    type __mod##suffix##3(type a, type b) { return a % b; }                             \
    unsigned type __udiv##suffix##3(unsigned type a, unsigned type b) { return a / b; } \
    unsigned type __umod##suffix##3(unsigned type a, unsigned type b) { return a % b; } \
    type __mul##suffix##3(type a, type b) { return (unsigned type)a * b; }              \
    type __mulo##suffix##4(type a, type b, int *overflow) {                             \
        *overflow = __builtin_mul_overflow(a, b, &a);                                   \
        return a;                                                                       \
    }

DIVISIONS(di, long long)
#ifdef __SIZEOF_INT128__
DIVISIONS(ti, __int128)
#endif
