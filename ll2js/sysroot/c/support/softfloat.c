/* Correctly rounded arithmetic on every binary format up to fp128, for legalize/floats/soft_float.py.
 *
 * An operand is 16 bytes in memory, and the result replaces the first one. A format is its precision plus 256
 * times the width of its exponent. Rounding is to nearest, ties to even.
 */
#include "wide_divide.h"

typedef unsigned _BitInt(128) u128;
typedef struct __attribute__((may_alias)) { uint64_t low, high; } packed_float;

#define OUT_OF_LINE static __attribute__((noinline))
#define PRECISION(format) ((format) & 255)
#define EXPONENT_BITS(format) ((format) >> 8)
#define MAX_FIELD(format) ((1 << EXPONENT_BITS(format)) - 1)
#define BIAS(format) (MAX_FIELD(format) >> 1)
/* Only x86_fp80 stores its leading one. */
#define HAS_EXPLICIT_INTEGER_BIT(format) (PRECISION(format) == 64)
#define FRACTION_BITS(format) (PRECISION(format) - !HAS_EXPLICIT_INTEGER_BIT(format))

enum { LEADING_BIT = 126 };
#define ONE ((u128)1 << LEADING_BIT)

/* In order of magnitude. */
enum kind { ZERO, FINITE, INFINITE, NOT_A_NUMBER };

/* A finite value is significand * 2^(exponent - LEADING_BIT). The lowest bit of `significand` is sticky. */
typedef struct {
    u128 significand;
    int exponent, is_negative;
    enum kind kind;
} unpacked_float;

OUT_OF_LINE u128 shift_left(u128 x, int count) { return count > 127 ? 0 : x << count; }
OUT_OF_LINE u128 shift_right(u128 x, int count) { return count > 127 ? 0 : x >> count; }

static u128 shift_right_sticky(u128 x, int count) {
    u128 shifted = shift_right(x, count);
    return shifted | (shift_left(shifted, count) != x);
}

/* Moves the leading one to LEADING_BIT. */
OUT_OF_LINE void normalize(unpacked_float *n) {
    u128 x = n->significand;
    if (!x) {
        n->kind = ZERO;
    } else if (x >> 127) {
        n->significand = x >> 1 | (x & 1);
        n->exponent++;
    } else if (x < ONE) {
        int count = (x >> 64 ? __builtin_clzll(x >> 64) : 64 + __builtin_clzll(x)) - 1;
        n->significand = shift_left(x, count);
        n->exponent -= count;
    }
}

OUT_OF_LINE void unpack(unpacked_float *n, const packed_float *x, int format) {
    u128 bits = (u128)x->high << 64 | x->low;
    uint32_t sign_and_exponent = shift_right(bits, FRACTION_BITS(format));
    int field = sign_and_exponent & MAX_FIELD(format);
    n->is_negative = sign_and_exponent >> EXPONENT_BITS(format) & 1;
    n->significand = shift_left(bits, LEADING_BIT + 1 - PRECISION(format)) & (ONE - 1);
    n->exponent = (field ? field : 1) - BIAS(format);
    if (field == MAX_FIELD(format)) {
        n->kind = n->significand ? NOT_A_NUMBER : INFINITE;
        return;
    }
    if (HAS_EXPLICIT_INTEGER_BIT(format) ? x->low >> 63 : field) n->significand |= ONE;
    n->kind = FINITE;
    normalize(n);
}

OUT_OF_LINE void pack(packed_float *x, unpacked_float *n, int format) {
    int precision = PRECISION(format), discarded_bits = LEADING_BIT + 1 - precision, field = MAX_FIELD(format);
    u128 leading_one = shift_left(1, precision - 1), bits = leading_one;
    if (n->kind == FINITE) normalize(n);
    if (n->kind == ZERO) {
        bits = field = 0;
    } else if (n->kind == NOT_A_NUMBER) {
        bits = shift_right(n->significand | ONE | ONE >> 1, discarded_bits);
    } else if (n->kind == FINITE && n->exponent <= BIAS(format)) {
        field = n->exponent + BIAS(format);
        if (field < 1) discarded_bits += 1 - field, field = 1;
        bits = shift_right_sticky(n->significand, discarded_bits - 2);
        bits = (bits + 1 + (bits >> 2 & 1)) >> 2;
        if (bits == leading_one << 1) bits = leading_one, field++;
        if (bits < leading_one) field = 0;
    }
    if (!HAS_EXPLICIT_INTEGER_BIT(format)) bits &= leading_one - 1;
    bits |= shift_left(n->is_negative << EXPONENT_BITS(format) | field, FRACTION_BITS(format));
    x->low = bits;
    x->high = bits >> 64;
}

/* Sets `n` to the target's result of an invalid operation. The sign is visible when it is printed. */
static void set_default_nan(unpacked_float *n) {
    n->kind = NOT_A_NUMBER;
    n->significand = 0;
#if defined(__x86_64__) || defined(__i386__)
    n->is_negative = 1;
#else
    n->is_negative = 0;
#endif
}

/* Unpacks two operands. If either is a NaN, stores it in `a` and returns 0. */
OUT_OF_LINE int unpack_operands(unpacked_float *a, unpacked_float *b, const packed_float *x, const packed_float *y,
                                int format) {
    unpack(a, x, format);
    unpack(b, y, format);
    if (b->kind == NOT_A_NUMBER && a->kind != NOT_A_NUMBER) *a = *b;
    return a->kind != NOT_A_NUMBER;
}

static int is_smaller(const unpacked_float *a, const unpacked_float *b) {
    if (a->kind != FINITE || b->kind != FINITE) return a->kind < b->kind;
    return a->exponent != b->exponent ? a->exponent < b->exponent : a->significand < b->significand;
}

OUT_OF_LINE void add_floats(packed_float *x, const packed_float *y, int format, int is_subtraction) {
    unpacked_float a, b, *large = &a, *small = &b;
    if (unpack_operands(&a, &b, x, y, format)) {
        b.is_negative ^= is_subtraction;
        if (is_smaller(&a, &b)) large = &b, small = &a;
        int signs_differ = a.is_negative != b.is_negative;
        if (signs_differ && small->kind == INFINITE) {
            set_default_nan(large);
        } else if (large->kind != INFINITE) {
            u128 addend = small->kind ? shift_right_sticky(small->significand, large->exponent - small->exponent) : 0;
            large->significand += signs_differ ? -addend : addend;
            if (signs_differ && !large->significand) large->is_negative = 0;
        }
    }
    pack(x, large, format);
}

void __ll2js_float_add(packed_float *x, const packed_float *y, int format) { add_floats(x, y, format, 0); }
void __ll2js_float_sub(packed_float *x, const packed_float *y, int format) { add_floats(x, y, format, 1); }

OUT_OF_LINE u128 multiply_64(uint64_t a, uint64_t b) { return (u128)a * b; }

void __ll2js_float_mul(packed_float *x, const packed_float *y, int format) {
    unpacked_float a, b;
    if (unpack_operands(&a, &b, x, y, format)) {
        a.is_negative ^= b.is_negative;
        if (a.kind == FINITE && b.kind == FINITE) {
            u128 p = a.significand << 1, q = b.significand << 1, product = multiply_64(p >> 64, q >> 64);
            if ((uint64_t)(p | q)) {
                u128 low = multiply_64(p, q), left = multiply_64(p >> 64, q), right = multiply_64(p, q >> 64);
                u128 middle = (low >> 64) + (uint64_t)left + (uint64_t)right;
                product += (left >> 64) + (right >> 64) + (middle >> 64);
                product |= (uint64_t)(low | middle) != 0;
            }
            a.significand = product;
            a.exponent += b.exponent;
        } else if (a.kind == ZERO || b.kind == ZERO) {
            if (a.kind == INFINITE || b.kind == INFINITE) set_default_nan(&a);
            else a.kind = ZERO;
        } else {
            a.kind = INFINITE;
        }
    }
    pack(x, &a, format);
}

/* Returns the low half of (a << shift) / b, where shift is at most 128, and sets the remainder. */
OUT_OF_LINE u128 divide_shifted(u128 a, int shift, u128 b, u128 *remainder) {
    union { u128 halves[2]; uint32_t words[8]; } dividend = {{shift_left(a, shift), shift_right(a, 128 - shift)}},
                                                 divisor = {{b, 0}}, quotient;
    __ll2js_divide_words(dividend.words, divisor.words, quotient.words, 8);
    *remainder = dividend.halves[0];
    return quotient.halves[0];
}

void __ll2js_float_div(packed_float *x, const packed_float *y, int format) {
    unpacked_float a, b;
    if (unpack_operands(&a, &b, x, y, format)) {
        a.is_negative ^= b.is_negative;
        if (a.kind == FINITE && b.kind == FINITE) {
            u128 remainder;
            a.significand = divide_shifted(a.significand, LEADING_BIT, b.significand, &remainder);
            a.significand |= remainder != 0;
            a.exponent -= b.exponent;
        } else if (a.kind == b.kind) {
            set_default_nan(&a);
        } else {
            a.kind = a.kind < b.kind ? ZERO : INFINITE;
        }
    }
    pack(x, &a, format);
}

void __ll2js_float_rem(packed_float *x, const packed_float *y, int format) {
    unpacked_float a, b;
    if (!unpack_operands(&a, &b, x, y, format)) {
    } else if (a.kind == INFINITE || b.kind == ZERO) {
        set_default_nan(&a);
    } else if (!is_smaller(&a, &b)) {
        do {
            int step = a.exponent - b.exponent < 128 ? a.exponent - b.exponent : 128;
            divide_shifted(a.significand, step, b.significand, &a.significand);
            a.exponent -= step;
        } while (a.exponent > b.exponent);
    }
    pack(x, &a, format);
}

void __ll2js_float_sqrt(packed_float *x, int format) {
    unpacked_float a;
    unpack(&a, x, format);
    if (a.is_negative && (a.kind == FINITE || a.kind == INFINITE)) {
        set_default_nan(&a);
    } else if (a.kind == FINITE) {
        /* One bit of the root for each two of the operand. */
        u128 radicand = a.exponent & 1 ? a.significand << 1 : a.significand, root = 0, remainder = 0;
        int bits = PRECISION(format) + 2;
        for (int i = 0; i < bits; i++) {
            remainder = remainder << 2 | radicand >> LEADING_BIT;
            radicand <<= 2;
            root <<= 1;
            if (remainder > root << 1) remainder -= root << 1 | 1, root |= 1;
        }
        a.significand = root | (remainder != 0);
        a.exponent = (a.exponent >> 1) + LEADING_BIT + 1 - bits;
    }
    pack(x, &a, format);
}

OUT_OF_LINE void round_to_integer(packed_float *x, int format, int is_floor) {
    unpacked_float a;
    unpack(&a, x, format);
    if (a.kind == FINITE && a.exponent < LEADING_BIT) {
        u128 integral = shift_right(a.significand, LEADING_BIT - a.exponent);
        int inexact = shift_left(integral, LEADING_BIT - a.exponent) != a.significand;
        a.significand = integral + (inexact && a.is_negative == is_floor);
        a.exponent = LEADING_BIT;
    }
    pack(x, &a, format);
}

void __ll2js_float_floor(packed_float *x, int format) { round_to_integer(x, format, 1); }
void __ll2js_float_ceil(packed_float *x, int format) { round_to_integer(x, format, 0); }

/* Returns 0 for equal, 1 for greater, 2 for less and 3 for unordered. */
int __ll2js_float_compare(const packed_float *x, const packed_float *y, int format) {
    unpacked_float a, b;
    if (!unpack_operands(&a, &b, x, y, format)) return 3;
    if (is_smaller(&a, &b)) return 2 - b.is_negative;
    return is_smaller(&b, &a) || (a.kind != ZERO && a.is_negative != b.is_negative) ? 1 + a.is_negative : 0;
}

void __ll2js_float_convert(packed_float *x, int source_format, int result_format) {
    unpacked_float a;
    unpack(&a, x, source_format);
    pack(x, &a, result_format);
}

static void negate_words(uint32_t *words, int count) {
    for (int i = 0, carry = 1; i < count; i++) {
        words[i] = ~words[i] + carry;
        carry &= !words[i];
    }
}

void __ll2js_float_from_words(packed_float *x, uint32_t *words, int count, int is_signed, int format) {
    unpacked_float a = {.kind = FINITE, .is_negative = is_signed && words[count - 1] >> 31};
    if (a.is_negative) negate_words(words, count);
    while (count && !(a.significand >> 96)) a.significand = a.significand << 32 | words[--count];
    a.exponent = LEADING_BIT + 32 * count;
    if (count) {
        int leading_zeros = __builtin_clz(a.significand >> 96);
        uint64_t next = (uint64_t)words[--count] << leading_zeros;
        a.significand = shift_left(a.significand, leading_zeros) | next >> 32 | ((uint32_t)next != 0);
        a.exponent -= leading_zeros;
        while (count) a.significand |= words[--count] != 0;
    }
    pack(x, &a, format);
}

void __ll2js_float_to_words(const packed_float *x, uint32_t *words, int count, int format) {
    unpacked_float a;
    unpack(&a, x, format);
    for (int i = 0; i < count; i++) {
        int shift = LEADING_BIT - a.exponent + 32 * i;
        words[i] = a.kind != FINITE ? 0
                   : shift < 0      ? shift_left(a.significand, -shift)
                                    : shift_right(a.significand, shift);
    }
    if (a.is_negative) negate_words(words, count);
}

/* The 16-bit formats to and from double. Programs convert whole arrays of them, so this avoids 128-bit work. */

typedef union { double value; uint64_t bits; } binary64;

static double power_of_two(int exponent) { return (binary64){.bits = (uint64_t)(exponent + 1023) << 52}.value; }

double __ll2js_float_widen(uint32_t bits, int format) {
    int width = PRECISION(format) - 1, field = (bits & 0x7fff) >> width, fraction = bits & ((1 << width) - 1);
    if (field == MAX_FIELD(format)) {
        uint32_t high = bits >> 15 << 31 | 0x7ff00000 | (fraction != 0) << 19 | fraction << (20 - width);
        return (binary64){.bits = (uint64_t)high << 32}.value;
    }
    double magnitude = (fraction | (field != 0) << width) * power_of_two((field ? field : 1) - BIAS(format) - width);
    return bits >> 15 ? -magnitude : magnitude;
}

uint32_t __ll2js_float_narrow(double x, int format) {
    uint32_t high = (binary64){x}.bits >> 32, sign = high >> 31 << 15;
    int width = PRECISION(format) - 1, exponent = (int)(high >> 20 & 0x7ff) - 1023;
    uint32_t infinity = sign | MAX_FIELD(format) << width;
    if (x != x) return infinity | 1 << (width - 1) | (high & 0xfffff) >> (20 - width);
    if (exponent > BIAS(format)) return infinity;
    if (exponent < 1 - BIAS(format)) exponent = 1 - BIAS(format);
    /* Adding 2^52 rounds to an integer. A carry out of the fraction raises the exponent, as it should. */
    int units = __builtin_fabs(x) * power_of_two(width - exponent) + 0x1p52 - 0x1p52;
    return sign | (((exponent + BIAS(format) - 1) << width) + units);
}
