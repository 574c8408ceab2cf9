/* The floating-point environment. JavaScript can only round to nearest, and has no exception flags: in a program that
 * reads the flags, the translator calls __ll2js_check_TYPE after each operation to compute them. */
#define KEEP_FENV_MACROS
#include <fenv.h>
#include <math.h>
#include <string.h>

#include "per_thread.h"

/* As in legalize/floats/track_float_exceptions.py. CONVERT has one operand. TRUNCATE passes the range of the integer
 * type, from `result` up to but excluding `b`. */
enum { ADD, SUBTRACT, MULTIPLY, DIVIDE, SQUARE_ROOT, CONVERT, TRUNCATE };

static PER_THREAD volatile int raised_flags;
static volatile int is_checking;

/* `min_normal` is the smallest normal number of the result's own type, which may be narrower than `type`. */
#define DEFINE_CHECK(name, type, suffix)                                                                            \
    static int is_exact_product##suffix(type a, type b, type product) {                                             \
        int a_exponent, b_exponent;                                                                                 \
        a = frexp##suffix(a, &a_exponent), b = frexp##suffix(b, &b_exponent);                                       \
        return scalbn##suffix(product, -a_exponent - b_exponent) == a * b && !fma##suffix(a, b, -(a * b)) &&        \
               (!product) == !(a * b);                                                                              \
    }                                                                                                               \
    static int compute_flags##suffix(int operation, type a, type b, type result, type min_normal) {                 \
        if (operation == TRUNCATE) {                                                                                \
            type integral = trunc##suffix(a);                                                                       \
            return integral >= result && integral < b ? (integral == a ? 0 : FE_INEXACT) : FE_INVALID;              \
        }                                                                                                           \
        if (a != a || b != b) return 0;                                                                             \
        if (result != result) return FE_INVALID;                                                                    \
        if (a - a != 0 || b - b != 0) return 0;                                                                     \
        if (result - result != 0) return operation == DIVIDE && !b ? FE_DIVBYZERO : FE_OVERFLOW | FE_INEXACT;       \
        if (operation == SUBTRACT) b = -b;                                                                          \
        int is_exact = operation <= SUBTRACT      ? result - a == b && result - b == a                              \
                       : operation == MULTIPLY    ? is_exact_product##suffix(a, b, result)                          \
                       : operation == DIVIDE      ? is_exact_product##suffix(result, b, a)                          \
                       : operation == SQUARE_ROOT ? is_exact_product##suffix(result, result, a)                     \
                                                  : result == a;                                                    \
        return is_exact ? 0 : result < min_normal && result > -min_normal ? FE_UNDERFLOW | FE_INEXACT : FE_INEXACT; \
    }                                                                                                               \
    void name(int operation, type a, type b, type result, type min_normal) {                                        \
        if (is_checking) return;                                                                                    \
        is_checking = 1;                                                                                            \
        raised_flags |= compute_flags##suffix(operation, a, b, result, min_normal);                                 \
        is_checking = 0;                                                                                            \
    }
DEFINE_CHECK(__ll2js_check_double, double, )
DEFINE_CHECK(__ll2js_check_long_double, long double, l)

int fetestexcept(int mask) {
    /* The references keep the checks in the program, which is how the translator knows to call them. */
    [[maybe_unused]] static void *volatile check;
    check = __ll2js_check_double;
    check = __ll2js_check_long_double;
    return raised_flags & mask;
}

int feclearexcept(int mask) { return raised_flags &= ~mask, 0; }
int feraiseexcept(int mask) { return raised_flags |= mask & FE_ALL_EXCEPT, 0; }

int fegetround(void) { return FE_TONEAREST; }
int fesetround(int mode) { return mode == FE_TONEAREST ? 0 : -1; }

/* An environment holds only the flags, in its first byte. */
int fegetenv(fenv_t *environment) {
    memset(environment, 0, sizeof *environment);
    *(unsigned char *)environment = raised_flags;
    return 0;
}

int fesetenv(const fenv_t *environment) {
    /* glibc's FE_NOMASK_ENV enables traps. */
    if (environment == (fenv_t *)-2) return -1;
    raised_flags = environment == FE_DFL_ENV ? 0 : *(const unsigned char *)environment & FE_ALL_EXCEPT;
    return 0;
}

/* glibc's functions for floating-point traps, which are not supported. */
int feenableexcept(int mask) { return mask ? -1 : 0; }
int fedisableexcept([[maybe_unused]] int mask) { return 0; }
int fegetexcept(void) { return 0; }
