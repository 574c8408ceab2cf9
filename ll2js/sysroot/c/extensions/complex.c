/* Complex multiplication and division, which clang calls to get infinities right (ISO C, annex G). */
#include <float.h>
#include <math.h>

#define INFINITE __builtin_isinf
#define FINITE __builtin_isfinite
/* An infinity becomes 1 and anything else 0, keeping the sign. */
#define UNIT_IF_INFINITE(suffix, x) copysign##suffix(INFINITE(x) ? 1 : 0, x)
#define ZERO_IF_NAN(suffix, x) (x != x ? copysign##suffix(0, x) : x)

#define MULTIPLY(name, type, suffix)                                                                       \
    type _Complex name(type a, type b, type c, type d) {                                                   \
        type ac = a * c, bd = b * d, ad = a * d, bc = b * c, x = ac - bd, y = ad + bc;                     \
        if (x == x || y == y) return __builtin_complex(x, y);                                              \
        int is_left_infinite = INFINITE(a) || INFINITE(b), is_right_infinite = INFINITE(c) || INFINITE(d); \
        if (!is_left_infinite && !is_right_infinite && !INFINITE(ac) && !INFINITE(bd) && !INFINITE(ad) &&  \
            !INFINITE(bc))                                                                                 \
            return __builtin_complex(x, y);                                                                \
        if (is_left_infinite) a = UNIT_IF_INFINITE(suffix, a), b = UNIT_IF_INFINITE(suffix, b);            \
        if (is_right_infinite) c = UNIT_IF_INFINITE(suffix, c), d = UNIT_IF_INFINITE(suffix, d);           \
        a = ZERO_IF_NAN(suffix, a), b = ZERO_IF_NAN(suffix, b);                                            \
        c = ZERO_IF_NAN(suffix, c), d = ZERO_IF_NAN(suffix, d);                                            \
        return __builtin_complex(INFINITY * (a * c - b * d), INFINITY * (a * d + b * c));                  \
    }

/* Smith's method, scaled against overflow and underflow as libgcc's is. Floats are divided in double instead. */
#define DIVIDE(name, type, suffix, wide, LIMITS)                                                                   \
    type _Complex name(type a, type b, type c, type d) {                                                           \
        type x, y;                                                                                                 \
        if (sizeof(wide) > sizeof(type)) {                                                                         \
            wide scale = (wide)c * c + (wide)d * d;                                                                \
            x = ((wide)a * c + (wide)b * d) / scale, y = ((wide)b * c - (wide)a * d) / scale;                      \
        } else {                                                                                                   \
            /* Multiplying both by -i makes the real part of the divisor the larger. */                            \
            int is_rotated = fabs##suffix(c) < fabs##suffix(d);                                                    \
            type p = is_rotated ? b : a, q = is_rotated ? -a : b, r = is_rotated ? d : c, s = is_rotated ? -c : d; \
            type magnitude = fabs##suffix(r), max_scalable = LIMITS##_MAX / 2 * LIMITS##_EPSILON;                  \
            int has_subnormal = (fabs##suffix(p) < LIMITS##_MIN && fabs##suffix(q) < max_scalable) ||              \
                                (fabs##suffix(q) < LIMITS##_MIN && fabs##suffix(p) < max_scalable);                \
            type factor = magnitude >= LIMITS##_MAX / 2 ? 0.5 : 1;                                                 \
            if (magnitude < LIMITS##_EPSILON || (has_subnormal && magnitude < max_scalable))                       \
                factor = 1 / LIMITS##_EPSILON;                                                                     \
            p *= factor, q *= factor, r *= factor, s *= factor;                                                    \
            type ratio = s / r, scale = s * ratio + r;                                                             \
            int is_normal = fabs##suffix(ratio) > LIMITS##_MIN;                                                    \
            x = (p + (is_normal ? q * ratio : s * (q / r))) / scale;                                               \
            y = (q - (is_normal ? p * ratio : s * (p / r))) / scale;                                               \
        }                                                                                                          \
        if (x == x || y == y) return __builtin_complex(x, y);                                                      \
        if (c == 0 && d == 0 && (a == a || b == b)) {                                                              \
            x = copysign##suffix(INFINITY, c) * a, y = copysign##suffix(INFINITY, c) * b;                          \
        } else if ((INFINITE(a) || INFINITE(b)) && FINITE(c) && FINITE(d)) {                                       \
            a = UNIT_IF_INFINITE(suffix, a), b = UNIT_IF_INFINITE(suffix, b);                                      \
            x = INFINITY * (a * c + b * d), y = INFINITY * (b * c - a * d);                                        \
        } else if ((INFINITE(c) || INFINITE(d)) && FINITE(a) && FINITE(b)) {                                       \
            c = UNIT_IF_INFINITE(suffix, c), d = UNIT_IF_INFINITE(suffix, d);                                      \
            x = 0 * (a * c + b * d), y = 0 * (b * c - a * d);                                                      \
        }                                                                                                          \
        return __builtin_complex(x, y);                                                                            \
    }

MULTIPLY(__mulsc3, float, f)
MULTIPLY(__muldc3, double, )
DIVIDE(__divsc3, float, f, double, FLT)
DIVIDE(__divdc3, double, , double, DBL)
#if __LDBL_MANT_DIG__ == 64
MULTIPLY(__mulxc3, long double, l)
DIVIDE(__divxc3, long double, l, long double, LDBL)
#elif __LDBL_MANT_DIG__ == 113
MULTIPLY(__multc3, long double, l)
DIVIDE(__divtc3, long double, l, long double, LDBL)
#endif
